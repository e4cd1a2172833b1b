"""The groups of keys that every game shares."""
