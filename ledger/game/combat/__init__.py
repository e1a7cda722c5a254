"""Attacks, rounds, fights, and who is in the scene."""
