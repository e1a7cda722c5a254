"""The table as a whole: game sessions, who rolls the dice, and house rules."""
