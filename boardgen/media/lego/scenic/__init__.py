"""The scenic style: a landscape, with a jumper plate for each space."""
