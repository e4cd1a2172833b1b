# The stock board with special spaces. The whirlpool suits Yellow a little, which makes up for going second.
format: 1
game: frog-rush
title: Safe Reeds
spaces:
  - {name: Reeds, cells: [E6, G6], safe: true, colour: Mistletoe Green}
  - {name: Mud, cells: [F5, F7], turn: miss}
  - {name: Whirlpool, cells: [D4, H6], to: twin, colour: Blue}
