"""Reading the log: entries, the world at any entry, the corrected history, and verification."""
