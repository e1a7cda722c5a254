"""Items, weapons and armor."""
