# Get one pawn to the far side.
game: own
title: Breakthrough
age: 7
credit: By Dan Troyka (2000).
board: {size: 8x8}
pieces:
  pawn:
    moves:
      - {step: 1, towards: [ahead, diagonally-ahead]}
      - {step: 1, towards: diagonally-ahead, onto: rival}    # pawns take only diagonally
players:
  - {name: White, facing: north, pieces: {pawn: [A1:H2]}, goal: [A8:H8]}
  - {name: Black, facing: south, pieces: {pawn: [A7:H8]}, goal: [A1:H1]}
end: {reach: one, stuck: loses}
