"""The compiled machinery that every game shares: verbs, luck, bots, search and batches."""
