"""The game as pure functions and table data. No clock, randomness or storage."""
