# Three families on the stock board. Yellow has nobody opposite, and wins too often: see frog-rush-three-fair.
format: 1
game: frog-rush
title: Frog Rush for Three
players:
  - {name: Red, colour: Red, from: south, to: north}
  - {name: Yellow, colour: Yellow, from: west, to: east}
  - {name: Blue, colour: Blue, from: north, to: south}
