"""Checks on the files as reloaded, made with a different kernel from the one that modelled them.

Each returns its faults in words, and none for a sound part.
"""
