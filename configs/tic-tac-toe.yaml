# Three in a row. Two careful players always draw.
game: own
title: Tic-Tac-Toe
age: 4
credit: A traditional game.
board: {size: 3x3}
pieces:
  mark: {moves: [{place: anywhere}]}    # from the reserve to any empty space
players:
  - {art: xmark, reserve: {mark: 5}}
  - {art: o, reserve: {mark: 4}}
end: {line: 3}                          # in a row, a column or a diagonal
