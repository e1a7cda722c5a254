"""The Character aggregate, the rolls that it can owe, and the events of dice and harm."""
