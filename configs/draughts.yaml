# English draughts, or checkers. Simplified: 40 turns with no capture are a draw, whatever has moved.
game: own
title: Draughts
age: 6
credit: A traditional game.
board: {size: 8x8}
pieces:
  man:
    form: disc
    becomes: king    # on reaching its player's goal
    moves:
      - {step: 1, towards: diagonally-ahead}
      - {jump: rival, towards: diagonally-ahead, takes: true, chain: true, must: true}
  king:
    moves:
      - {step: 1, towards: diagonal}
      - {jump: rival, towards: diagonal, takes: true, chain: true, must: true}
players:
  - {name: Black, pieces: {man: [A1, C1, E1, G1, B2, D2, F2, H2, A3, C3, E3, G3]}, goal: [A8:H8]}
  - {name: White, pieces: {man: [B6, D6, F6, H6, A7, C7, E7, G7, B8, D8, F8, H8]}, goal: [A1:H1]}
end: {stuck: loses, quiet: 40}
