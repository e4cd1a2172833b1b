# Four frogs cross one pond, each from its own side. With the stock numbers four players often tie, so the bonus is
# larger and leaps cost more, and the two who go last start with one more flower.
format: 1
game: hoppy-trails
title: Four Ways
board:
  map: |
    ..~~~~~~~..
    .~~~~~~~~~.
    ~~L~~~~~L~~
    ~~~~~~~~~~~
    ~~~~~~~~~~~
    ~~~~~L~~~~~
    ~~~~~~~~~~~
    ~~~~~~~~~~~
    ~~L~~~~~L~~
    .~~~~~~~~~.
    ..~~~~~~~..
players:
  - {name: Puddles, colour: Mistletoe Green, start: D1, home: D11}
  - {name: Sprout, colour: Bright Green, start: H11, home: H1}
  - {name: Ripple, colour: Orange, start: A8, home: K8, flowers: 4}
  - {name: Clover, colour: Purple, start: K4, home: A4, flowers: 4}
rules:
  home_bonus: 9
  leaps: {1: 2, 2: 3}
