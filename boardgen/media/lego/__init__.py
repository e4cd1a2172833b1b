"""The LEGO medium: a Table in bricks, with its parts lists and building instructions."""
