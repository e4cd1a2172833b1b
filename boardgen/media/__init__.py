"""How a game is made: in plastic, in LEGO, on paper and in the terminal."""
