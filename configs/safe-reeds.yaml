# The stock board with special spaces. Each family meets the same ones on its way.
format: 1
game: frog-rush
title: Safe Reeds
spaces:
  - {name: Reeds, cells: [E6, G6], safe: true, colour: Mistletoe Green}
  - {name: Mud, cells: [F5, F7], turn: miss}
  - {name: Whirlpool, cells: [D5, H7], to: twin, colour: Blue}
