"""The Campaign and Character aggregates, their events, and the commands that ask for events."""
