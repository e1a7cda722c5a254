"""Ships: their Checks, Megadamage, travel and upkeep."""
