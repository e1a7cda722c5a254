"""The commands that are not recorded themselves, declared as the recording ones are."""

from cli.language.requests import playing, reading, sharing, trust, upkeep

__all__ = ["playing", "reading", "sharing", "trust", "upkeep"]
