# Race for the eggs before the volcano erupts. Land on another dino to steal one.
game: own
title: Dino Dash
age: 4
board:
  size: 7x5
  track: [A1:G1, G2, G3:A3, A4, A5:G5]
pieces:
  dino: {moves: [{track: roll, onto: any, steals: 1}]}
players: [{name: Red}, {name: Blue}]
die: [1, 2, 3, 4, 5, clock]
tokens: {egg: {cells: [C1, F1, E3, B3, D5]}}
spaces:
  - {name: Tar pit, cells: [D3], turn: miss}
  - {name: Cave, cells: [E1, C5], draw: true}
cards:
  - {text: A meteor! Go back three., forward: -3, count: 2}
  - {text: You find an egg., points: 1}
clock: {name: volcano, ticks: 6}                # at the sixth tick, nobody wins
end: {reach: one, bonus: 2, winner: points}     # the first home gets 2, and most eggs wins
