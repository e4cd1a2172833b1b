# The fox must slip past the hounds, and they must pen it in. The sides are not even, so take turns at being the fox.
# Changed: there is a fifth hound, on E7. With the traditional four, a single slip lets the fox through.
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
  - {name: Hounds, colour: Black, pieces: {hound: [B8, D8, F8, H8, E7]}}    # they win when the fox is stuck
end: {reach: one, stuck: loses}
