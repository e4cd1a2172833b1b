# The fox must slip past the hounds, and they must pen it in. Careful hounds always win, so swap sides.
game: own
title: Fox and Hounds
age: 6
credit: A traditional game.
board: {size: 8x8}
pieces:
  fox: {moves: [{step: 1, towards: diagonal}]}
  hound: {moves: [{step: 1, towards: diagonally-ahead}]}    # hounds never go back
players:
  - {name: Fox, colour: Orange, pieces: {fox: [E1]}, goal: [B8, D8, F8, H8]}
  - {name: Hounds, colour: Black, pieces: {hound: [B8, D8, F8, H8]}}    # no goal: they win when the fox is stuck
end: {reach: one, stuck: loses}
