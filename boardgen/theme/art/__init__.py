"""Flat outlines in millimetres, y up. One outline serves the engraving, the PDF figure and the SVG."""
