"""Pictures and words: how each role looks, and what it is called in each language."""
