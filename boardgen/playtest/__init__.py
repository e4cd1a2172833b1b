"""Playing games and judging them. Nothing here knows any one game."""
