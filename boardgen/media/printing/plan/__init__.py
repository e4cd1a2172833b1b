"""The print plan: every part's dimensions and place, worked out without CAD."""
