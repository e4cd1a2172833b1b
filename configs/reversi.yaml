# Enclose a run of your rival's discs, and they become yours.
game: own
title: Reversi
age: 8
credit: By Lewis Waterman and John W. Mollett (1883).
board: {size: 8x8}
pieces:
  disc: {moves: [{place: anywhere, flips: true}]}    # a move must flip something
players:                                             # the reserves are one heap of two-sided discs
  - {name: Black, pieces: {disc: [D5, E4]}, reserve: {disc: 60}}
  - {name: White, pieces: {disc: [D4, E5]}, reserve: {disc: 60}}
end: {winner: pieces}                                # when nobody can move, most discs wins
