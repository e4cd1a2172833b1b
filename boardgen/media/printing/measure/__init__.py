"""Finding the settings of a grid from its mesh."""
