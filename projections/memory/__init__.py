"""What the ledger records about people, places, items and threads, as one reader knows it."""

from projections.memory.model import About, Holder, Mention, Subject, Thread
from projections.memory.recall import Memory

__all__ = ["About", "Holder", "Memory", "Mention", "Subject", "Thread"]
