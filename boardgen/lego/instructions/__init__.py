"""The building instructions."""
