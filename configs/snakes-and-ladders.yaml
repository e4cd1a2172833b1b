# Up the ladders and down the snakes. Simplified: a six earns no second roll.
game: own
title: Snakes and Ladders
age: 4
credit: A traditional game from India.
board:
  size: 10x10
  track: [A1:J1, J2:A2, A3:J3, J4:A4, A5:J5, J6:A6, A7:J7, J8:A8, A9:J9, J10:A10]
pieces:
  pawn: {moves: [{track: roll, onto: any}]}    # pawns share spaces; add `overshoot: exact` for a longer finish
players: [{name: Red}, {name: Blue}]           # up to four
die: [1, 2, 3, 4, 5, 6]
spaces:
  - {name: Ladder, cells: [C1], to: B3, colour: Yellow}
  - {name: Ladder, cells: [H1], to: J3, colour: Yellow}
  - {name: Ladder, cells: [F2], to: E5, colour: Yellow}
  - {name: Ladder, cells: [A4], to: B6, colour: Yellow}
  - {name: Ladder, cells: [I5], to: J7, colour: Yellow}
  - {name: Ladder, cells: [D6], to: C9, colour: Yellow}
  - {name: Ladder, cells: [H8], to: I10, colour: Yellow}
  - {name: Snake, cells: [D3], to: E1, colour: Green}
  - {name: Snake, cells: [H4], to: G2, colour: Green}
  - {name: Snake, cells: [C5], to: C3, colour: Green}
  - {name: Snake, cells: [G7], to: G4, colour: Green}
  - {name: Snake, cells: [A9], to: A7, colour: Green}
  - {name: Snake, cells: [G10], to: F8, colour: Green}
  - {name: Snake, cells: [D10], to: E7, colour: Green}
end: {reach: one}
