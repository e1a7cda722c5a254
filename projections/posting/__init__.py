"""Posting the log to a chat channel, always from the players' view."""
