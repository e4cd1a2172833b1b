# The stock game, but a number's steps may be shared among several frogs.
format: 1
game: frog-rush
title: "Frog Rush: Hop Share"
rules:
  hop_share: true
