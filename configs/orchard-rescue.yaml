# Pick all the fruit together, before the raven reaches the orchard. Everyone wins, or nobody does.
game: own
title: Orchard Rescue
age: 4
board:
  size: 6x6
  blocks: [B5, E2]    # sheds
pieces:
  hedgehog: {moves: [{walk: roll, towards: orthogonal}]}    # up to the roll, turning at will
players:
  - {name: Blue, pieces: {hedgehog: [A1]}}
  - {name: Orange, pieces: {hedgehog: [F6]}}
die: [1, 2, 2, 3, 3, clock]
tokens:
  apple: {cells: [C1, A4, D3, F4, C6], colour: Red}
  pear: {cells: [B2, E5, F1, A6, C4], colour: Yellow}
clock: {name: raven, ticks: 5}    # fewer ticks make it harder
end: {tokens: gone, together: true}
