"""Rows, the hash chain, databases and export files. Nothing here knows a rule of the game."""
