"""The board: a grid of modules, and round it a bank of borders, with the players' trays and the scenery."""
