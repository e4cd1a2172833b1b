"""The bricks that a maker owns, and a model designed round them."""
