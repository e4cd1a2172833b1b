"""Phrases, in each language."""
