"""Requests that check the log."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated

from cli.language.requests.base import Lookup, Request, Writing
from ledger.engine.fields import FilePath, Holds


class RunAudit(Request, words="audit", handler="trust.run_audit"):
    _: KW_ONLY
    session: int | None = None
    against: Annotated[str, Holds("word", words=("book",))] | None = None
    discretion: bool = False


class Verify(Request, words="verify", handler="trust.run_verify"):
    _: KW_ONLY
    checkpoint: Sequence[Annotated[str, Holds("word", "TOKEN")]] = ()
    extends: FilePath | None = None


class ShowCheckpoint(Lookup, words="checkpoint", handler="trust.show_checkpoint"):
    pass


class WriteVerifier(Writing, words="verifier", handler="files.write_verifier"):
    pass
