# A small pond for a quick game.
format: 1
game: hoppy-trails
title: Lily Pool
board:
  size: 7x7
  logs: [B5, D4, F3]
players:
  - {name: Puddles, colour: Mistletoe Green, start: B1, home: E7}
  - {name: Sprout, colour: Bright Green, start: F7, home: C1, flowers: 4}  # one more, for going second
rules:
  leaps: {1: 2, 2: 3}  # dearer, or two leaps would cross half the pond
