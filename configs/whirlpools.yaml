# The stock pond with special spaces, and the rescue, so that nobody sits out. The whirlpool suits Puddles, so
# Sprout starts with one more flower.
format: 1
game: hoppy-trails
title: Whirlpools
players:
  - {name: Puddles, start: D1, home: D10}
  - {name: Sprout, start: G10, home: G1, flowers: 4}
rules:
  rescue: true
spaces:
  - {name: Whirlpool, cells: [B3, F7], to: twin, colour: Blue}
  - {name: Mud, cells: [D6, G5], turn: miss}
  - {name: Springboard, cells: [E4, H7], turn: again, colour: Orange}
  - {name: Meadow, cells: [C6, H5], flowers: 1, colour: Pink}
