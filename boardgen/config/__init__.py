"""Reading a config, with a line number and a fix for each fault."""
