# The stock game, but a player may give up a turn to bring an eaten frog back on their own bench.
format: 1
game: frog-rush
title: "Frog Rush: Stork Escape"
rules:
  stork_escape: true
