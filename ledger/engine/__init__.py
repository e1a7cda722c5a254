"""What every subject is built on: aggregates, events, commands, entries and the world that holds them."""
