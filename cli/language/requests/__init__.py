"""The commands that are not recorded themselves, declared as the recording ones are."""

from cli.language.requests import memory, playing, reading, sharing, trust, upkeep

__all__ = ["memory", "playing", "reading", "sharing", "trust", "upkeep"]
