"""Assembling a kit, and putting it in its folder without losing anything."""
