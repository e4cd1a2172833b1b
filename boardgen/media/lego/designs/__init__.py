"""The small models, one function each. A design's origin is the middle of its underside, and it faces north."""
