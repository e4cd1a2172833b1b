"""What every part keeps to, in mm. None of it scales with the pitch."""

LEAST_WALL = 0.8
ENGRAVING = 0.6
"""How deep a picture is sunk, and so how thick the dark skin is."""
BED_MARGIN = 5.0
STEEPEST_OVERHANG = 45.0
"""Degrees from the vertical."""
DEEPEST_ROOF = 0.8
"""Of an engraving in a wall or an underside."""
LONGEST_BRIDGE = 6.0
