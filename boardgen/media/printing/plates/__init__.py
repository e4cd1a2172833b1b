"""From made parts to plates that open in a slicer, and the guide to printing them."""
