"""The test print that finds the gaps for a printer."""
