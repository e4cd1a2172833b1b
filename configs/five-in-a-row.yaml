# Simplified: the board is small, and a line of six or more wins too.
game: own
title: Five in a Row
age: 7
credit: A traditional game from Japan, where it is called gomoku.
board: {size: 9x9}
pieces:
  stone: {moves: [{place: anywhere}]}    # from the reserve to any empty space
players:
  - {name: Black, reserve: {stone: 41}}
  - {name: White, reserve: {stone: 40}}
end: {line: 5}                           # in a row, a column or a diagonal
