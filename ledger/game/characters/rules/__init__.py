"""Reading a creature's stat line."""
