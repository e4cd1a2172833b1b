# Three families on the stock board. Yellow has nobody opposite, so three of its frogs start a row further back.
format: 1
game: frog-rush
title: Frog Rush for Three
players:
  - {name: Red, colour: Red, from: south, to: north}
  - {name: Yellow, colour: Yellow, from: west, to: east, start: [B5:B7, C5, C7]}
  - {name: Blue, colour: Blue, from: north, to: south}
