"""Requests that take the log to the players."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from cli.language.requests.base import Lookup, Request, Writing
from ledger.engine.fields import FilePath, Holds, Who


class Export(Writing, words="export", handler="files.write_export"):
    _: KW_ONLY
    format: Annotated[str, Holds("word", words=("jsonl", "csv"))] = "jsonl"
    output: FilePath | None = None
    warden: bool = False
    as_: Who | None = None
    salvage: bool = False
    separator: str | None = None


class WriteRecap(Lookup, Writing, words="recap", handler="recap.write_recap"):
    who: Who | None = None
    _: KW_ONLY
    session: int | None = None
    format: (
        Annotated[str, Holds("word", words=("discord", "markdown", "bbcode", "obsidian", "html"))] | None
    ) = None
    output: FilePath | None = None
    full: bool = False
    warden: bool = False
    brief: bool = False


class Post(Request, words="post", handler="post.post"):
    _: KW_ONLY
    from_: int | None = None
    follow: bool = False
    recap: bool = False
    session: int | None = None


class RunBot(Request, words="bot", handler="bot.run_bot"):
    pass
