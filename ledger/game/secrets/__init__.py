"""Revealing what the players could not see."""
