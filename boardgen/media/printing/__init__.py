"""The printed kit: its plan, solids, inspection and plates."""
