"""The studio: a local web page over the same API as the commands."""
