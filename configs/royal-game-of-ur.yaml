# Race seven pieces down the shared middle row. A rosette earns another turn, and the middle one is safe.
# Simplified: a spinner has the odds of the four dice, and pieces end on one more space in place of leaving the board.
game: own
title: The Royal Game of Ur
age: 7
credit: A game from Mesopotamia, by the rules that Irving Finkel pieced together.
board:
  size: 8x3
  holes: [E1, E3]
pieces:
  stone:
    form: disc
    moves: [{track: roll, onto: either, overshoot: exact}]
players:
  - {name: Red, reserve: {stone: 7}, track: [D1:A1, A2:H2, H1:F1]}
  - {name: Blue, reserve: {stone: 7}, track: [D3:A3, A2:H2, H3:F3]}
spinner: [0, 2, 1, 3, 2, 1, 3, 2, 4, 2, 1, 3, 2, 1, 3, 2]
spaces:
  - {name: Rosette, cells: [A1, A3, G1, G3], turn: again}
  - {name: Middle rosette, cells: [D2], turn: again, safe: true}
rules: {taken: reserve}    # a taken piece starts again
end: {reach: all}
