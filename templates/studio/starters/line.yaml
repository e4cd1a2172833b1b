# Take turns to drop a piece. The first with four in a row wins.
game: own
title: Our Line Game
board:
  size: 6x5
pieces:
  star: {moves: [{place: drop}]}
players:
  - {name: Red, reserve: {star: 15}}
  - {name: Blue, reserve: {star: 15}}
end: {line: 4}
