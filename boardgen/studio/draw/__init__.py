"""The Draw tab: reading, changing and saving the config's text."""
