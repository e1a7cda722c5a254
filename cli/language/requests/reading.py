"""Requests that look things up."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from cli.language.requests.base import Lookup, Request, Viewing, Writing
from ledger.engine.fields import SAVE_TERMS, STAT_TERMS, EntryNumber, Holds, SkillName, Who


class ShowSheet(Viewing, Writing, words="sheet", handler="sheets.show_sheet"):
    who: Who
    _: KW_ONLY
    format: Annotated[str, Holds("word", words=("text", "html"))] | None = None


class ShowCrew(Viewing, words="crew", handler="sheets.show_crew"):
    _: KW_ONLY
    all: bool = False
    ships: bool = False
    fight: bool = False
    format: Annotated[str, Holds("word", words=("discord", "markdown", "bbcode"))] = "text"


class ShowOwed(Viewing, words="owed", handler="sheets.show_owed"):
    who: Who | None = None
    _: KW_ONLY
    format: Annotated[str, Holds("word", words=("discord", "markdown", "bbcode"))] = "text"


class ShowAccounts(Viewing, words="accounts", handler="accounts.show_accounts"):
    who: Who | None = None


class ShowCounters(Viewing, words="counter list", handler="sheets.show_counters"):
    pass


class ShowRules(Viewing, words="rules show", handler="sheets.show_rules"):
    pass


class ShowLog(Viewing, words="log", handler="log.show_log"):
    who: Who | None = None
    _: KW_ONLY
    session: int | None = None
    kind: Annotated[str, Holds("term", terms=("topic",))] | None = None
    grep: Annotated[str, Holds("text", "WORDS")] | None = None
    last: int | None = None


class ShowEntry(Lookup, words="show", handler="history.show_entry"):
    entry: EntryNumber
    _: KW_ONLY
    players: bool = False


class Replay(Request, words="replay", handler="history.replay"):
    _: KW_ONLY
    session: int | None = None
    from_: EntryNumber | None = None
    to: EntryNumber | None = None
    step: bool = False
    players: bool = False

    def reads_at_once(self) -> bool:
        return not self.step


class ShowStats(Viewing, words="stats", handler="statistics.show_stats"):
    who: Who | None = None
    _: KW_ONLY
    session: int | None = None


class ShowOdds(Viewing, words="odds", handler="statistics.show_odds"):
    who: Who
    stat: Annotated[str, Holds("term", terms=(*STAT_TERMS, "field.instinct", *SAVE_TERMS, "field.loyalty"))]
    _: KW_ONLY
    skill: SkillName | None = None
    adv: bool = False
    dis: bool = False
    mod: int = 0
    straight: bool = False
    by: Who | None = None


class Preview(Lookup, words="preview", handler="preview.preview"):
    line: Annotated[str, Holds("text", "LINE")]
    _: KW_ONLY
    secrets: bool = False
