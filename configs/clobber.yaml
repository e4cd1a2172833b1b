# Every move takes a neighbour. Whoever moves last wins.
game: own
title: Clobber
age: 6
credit: By Michael Albert, J. P. Grossman and Richard Nowakowski (2001).
board: {size: 6x5}
pieces:
  stone:
    form: disc
    moves: [{step: 1, towards: orthogonal, onto: rival}]    # never to an empty space
players:
  - {name: White, pieces: {stone: [A1, C1, E1, B2, D2, F2, A3, C3, E3, B4, D4, F4, A5, C5, E5]}}
  - {name: Black, pieces: {stone: [B1, D1, F1, A2, C2, E2, B3, D3, F3, A4, C4, E4, B5, D5, F5]}}
end: {stuck: loses}
