from boardgen.games import Game as Game
