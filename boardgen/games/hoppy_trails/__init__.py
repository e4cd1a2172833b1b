"""Hoppy Trails: lay a trail of tiles across the pond, and gather flowers on the way home."""
