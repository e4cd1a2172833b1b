# Roll the die, and race along the track.
game: own
title: Our Race
board:
  size: 6x5
  track: [A1:F1, F2, F3:A3, A4, A5:F5]
pieces:
  car: {moves: [{track: roll, onto: any, overshoot: bounce}]}
players: [{name: Red}, {name: Blue}]
die: [1, 2, 3, 4, 5, 6]
end: {reach: one}
