# Discs slide down their column, towards row 1.
game: own
title: Four in a Row
age: 6
credit: After the game by Howard Wexler and Ned Strongin (1974).
board: {size: 7x6}
pieces:
  disc: {moves: [{place: drop}]}    # to the lowest empty space of a column
players:
  - {name: Red, reserve: {disc: 21}}
  - {name: Yellow, reserve: {disc: 21}}
end: {line: 4}                      # in a row, a column or a diagonal
