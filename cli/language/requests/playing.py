"""Requests that stay open while the table plays, and those about its seats."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from cli.language.requests.base import Request
from ledger.engine.fields import Encoding, Holds, NewName, Who


class Listening(Request):
    _: KW_ONLY
    lan: bool = False
    port: int | None = None
    host: Annotated[str, Holds("word", "NAME")] | None = None


class Play(Listening, words="play", handler="play.play"):
    _: KW_ONLY
    encoding: Encoding | None = None
    serve: bool = False
    bot: bool = False


class Serve(Listening, words="serve", handler="serve.serve"):
    pass


class ListSeats(Request, words="seats list", handler="serve.list_seats"):
    pass


class FreeSeat(Request, words="seats free", handler="serve.free_seat"):
    who: Who


class Admit(Request, words="seats admit", handler="newcomers.admit"):
    name: NewName | None = None


class Decline(Request, words="seats decline", handler="newcomers.decline"):
    name: NewName | None = None


class ResetSeats(Request, words="seats reset", handler="serve.reset_seats"):
    pass
