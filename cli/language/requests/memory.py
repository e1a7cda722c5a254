"""Requests about the story."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated

from cli.language.requests.base import Viewing
from ledger.engine.fields import Holds


class ShowAbout(Viewing, words="about", handler="memory.show_about"):
    subject: Annotated[str, Holds("text", "SUBJECT")]
    words: Annotated[Sequence[str], Holds("text", "WORDS")] = ()
    _: KW_ONLY
    all: bool = False


class ShowThreads(Viewing, words="threads", handler="memory.show_threads"):
    _: KW_ONLY
    all: bool = False
