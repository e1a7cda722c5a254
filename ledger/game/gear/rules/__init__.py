"""The lists of items, weapons and armor."""
