# Take turns to drop a piece. The first with four in a row wins.
game: own
title: Our Line Game
board:
  size: 6x6
pieces:
  star: {moves: [{place: drop}]}
players:
  - {name: Red, reserve: {star: 18}}
  - {name: Blue, reserve: {star: 18}}
end: {line: 4}
