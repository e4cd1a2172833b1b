# The rabbit runs for the far side, and the dogs try to catch it.
game: own
title: Our Chase
board:
  size: 6x7
  blocks: [B4, E4]
pieces:
  rabbit: {moves: [{walk: roll, towards: orthogonal}]}
  dog: {moves: [{walk: roll, towards: orthogonal, onto: either}]}
players:
  - {name: Rabbit, colour: Orange, pieces: {rabbit: [C1]}, goal: [A7:F7]}
  - {name: Dog, colour: Purple, pieces: {dog: [F7]}}
die: [1, 1, 2, 2, 3, 3]
end: {reach: one}
