# A shaped pond with holes: go round the island, or spend flowers to leap its narrow arms.
format: 1
game: hoppy-trails
title: Heron Island
board:
  map: |
    ...~~~~~...
    .~~~~~~~L~.
    .~L~~.~~~~.
    ~~~~~.~~~~~
    ~L~.....~L~
    ~~~~~.~~~~~
    .~~~~.~~L~.
    .~L~~~~~~~.
    ...~~~~~...
players:
  - {name: Puddles, colour: Mistletoe Green, start: D1, home: E9}
  - {name: Sprout, colour: Bright Green, start: H9, home: G1, flowers: 4}  # one more, for going second
rules:
  home_bonus: 5
  log_flowers: 2
