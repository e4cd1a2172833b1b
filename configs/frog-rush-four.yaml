# Four families on the stock board, one on each bank.
format: 1
game: frog-rush
title: Frog Rush for Four
players:
  - {name: Red, colour: Red, from: south, to: north}
  - {name: Yellow, colour: Yellow, from: west, to: east}
  - {name: Blue, colour: Blue, from: north, to: south}
  - {name: Green, colour: Green, from: east, to: west}
