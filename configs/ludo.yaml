# Round the cross and up your own lane to the middle. Land on a rival, and they start again.
# Simplified: the board is small, each player has two pawns (four take three times as long), any roll brings a pawn on,
# a six earns no second roll, and pawns form no blockades.
game: own
title: Ludo
age: 5
credit: After the Indian game pachisi, as patented by Alfred Collier (1896).
board:
  size: 9x9
  holes: [A1:C3, G1:I3, A7:C9, G7:I9]
pieces:
  pawn: {moves: [{track: roll, onto: either, overshoot: exact}]}
players:
  - facing: north
    reserve: {pawn: 2}
    track: [D1:D4, C4:A4, A5, A6:D6, D7:D9, E9, F9:F6, G6:I6, I5, I4:F4, F3:F1, E1:E5]
  - facing: east
    reserve: {pawn: 2}
    track: [A6:D6, D7:D9, E9, F9:F6, G6:I6, I5, I4:F4, F3:F1, E1, D1:D4, C4:A4, A5:E5]
  - facing: south
    reserve: {pawn: 2}
    track: [F9:F6, G6:I6, I5, I4:F4, F3:F1, E1, D1:D4, C4:A4, A5, A6:D6, D7:D9, E9:E5]
  - facing: west
    reserve: {pawn: 2}
    track: [I4:F4, F3:F1, E1, D1:D4, C4:A4, A5, A6:D6, D7:D9, E9, F9:F6, G6:I6, I5:E5]
die: [1, 2, 3, 4, 5, 6]
rules: {taken: reserve}    # a taken pawn starts again
end: {reach: all}
