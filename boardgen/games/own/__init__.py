"""A game that the config describes whole."""
