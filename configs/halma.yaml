# Move your whole camp to the far corner. Simplified: the board is small, and nothing makes a player leave their camp.
game: own
title: Halma
age: 7
credit: By George Howard Monks (1883).
board: {size: 8x8}
pieces:
  pawn:
    moves:
      - {step: 1}
      - {jump: any, chain: true}    # over anyone, again and again; nothing is taken
players:
  - {pieces: {pawn: [A1:D1, A2:C2, A3:B3, A4]}, goal: [E8:H8, F7:H7, G6:H6, H5]}
  - {pieces: {pawn: [E8:H8, F7:H7, G6:H6, H5]}, goal: [A1:D1, A2:C2, A3:B3, A4]}
end: {reach: all}
