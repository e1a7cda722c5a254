"""Reading the log: entries, the world at any entry, the corrected story, and verification."""
