# Pirates roam an island for coins and chests. A tunnel joins its two far corners.
game: own
title: Treasure Hunt
age: 5
board:
  size: 7x7
  blocks: [C3, E5, B6, F2]    # rocks
pieces:
  pirate: {moves: [{walk: roll, towards: orthogonal}]}    # up to the roll, turning at will
players:
  - {name: Red, pieces: {pirate: [A1]}}
  - {name: Blue, pieces: {pirate: [G7]}}
die: [1, 2, 2, 3, 3, 4]
tokens:
  coin: {cells: [D1, D6, G4, D7, B2, F6, D4], colour: Yellow}
  chest: {cells: [C5, E3], points: 2, colour: Brown}
spaces:
  - {name: Tunnel, cells: [A7, G1], to: twin, colour: Grey}
end: {tokens: gone}    # most points wins
