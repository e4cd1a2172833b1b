"""Frog Rush: bring a family of frogs across the pond, past the stork."""
