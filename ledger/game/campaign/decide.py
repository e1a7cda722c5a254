"""Commands about the table rather than a sheet: the campaign, game sessions and house rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Annotated, ClassVar

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import EntryNumber, Holds, NewName, Title, some
from ledger.engine.streams import CAMPAIGN
from ledger.errors import Refused
from ledger.game.campaign.model import (
    DICE_MODES,
    CampaignCreated,
    CampaignState,
    DiceChanged,
    GameSession,
    RuleChanged,
    SessionEnded,
    SessionStarted,
)
from ledger.game.campaign.rules import options
from ledger.game.campaign.rules.options import HouseRules, RuleValue
from ledger.game.characters.training import study_for_a_session
from ledger.game.combat.rounds import end_fight
from ledger.game.core.effects import keep_in_bounds
from ledger.game.core.model.character import HighScoreChanged
from ledger.game.core.rules.skills import max_wounds_of
from ledger.words import LANGUAGES


class Init(Command, words="init"):
    name: NewName
    _: KW_ONLY
    lang: Annotated[str, Holds("word", words=("en", "es"))] = "en"
    dice: Annotated[str, Holds("word", words=("app", "table", "players"))] = "app"


@decides(Init)
def _init(decision: Decision, command: Init) -> None:
    if decision.number != 1:
        raise Refused("already_begun")
    state: CampaignState = {
        "id": decision.understand("campaign", "id", str),
        "name": names.check_length(command.name),
        "lang": decision.term("language", command.lang, LANGUAGES),
        "dice": decision.term("setting", command.dice, DICE_MODES),
        "session": {"number": 0, "title": None, "open": False},
        "round": 0,
        "waited": 0,
        "rules": {},
    }
    decision.emit(CAMPAIGN, CampaignCreated, state=state)


class StartSession(Command, words="session start"):
    options_since: ClassVar = {"from_": 2}
    title: Title | None = None
    _: KW_ONLY
    # The earlier entry at which the game session really began, if it is being started late.
    from_: EntryNumber | None = None


@decides(StartSession)
def _start(decision: Decision, command: StartSession) -> None:
    session = decision.world.campaign.state["session"]
    if session["open"]:
        raise Refused("session_open", session=session["number"])
    title = names.check_length(command.title) if command.title else None
    started = GameSession(number=session["number"] + 1, title=title, open=True)
    if command.from_ is not None:
        _check_between_sessions(decision, command.from_)
        started["from"] = command.from_
    decision.change_campaign(SessionStarted, started)


def _check_between_sessions(decision: Decision, first: int) -> None:
    """Refuse to start a game session at entry `first` if another session has ended since then."""
    if not 1 <= first < decision.number:
        raise Refused("no_entry", entry=first, last=decision.number - 1)
    for entry in decision.past.entries(first, decision.number - 1):
        if (
            any(event.of(SessionEnded) for event in entry.events)
            and not decision.past.status_of(entry.number).undone_by
        ):
            raise Refused("in_a_session", entry=first, session=entry.session, end=entry.number)


class EndSession(Command, words="session end"):
    pass


@decides(EndSession)
def _end(decision: Decision, command: EndSession) -> None:
    session = decision.world.campaign.state["session"]
    if not session["open"]:
        raise Refused("no_session_open")
    decision.change_campaign(SessionEnded, GameSession({**session, "open": False}))
    end_fight(decision)
    for sheet in decision.world.crew() if decision.applies("longer_sheets") else ():
        if "away" not in sheet:
            score = sheet.get("high_score")
            decision.emit(sheet, HighScoreChanged, before=score, after=(score or 0) + 1)
        study_for_a_session(decision, sheet)


class SetDice(Command, words="dice", since=2):
    """Who rolls when no faces are typed: `app`, `table` or `players`."""

    mode: Annotated[str, Holds("term", terms=some("setting", "app table players"))]


@decides(SetDice)
def _set_dice(decision: Decision, command: SetDice) -> None:
    decision.change_campaign(DiceChanged, decision.term("setting", command.mode, DICE_MODES))


def _change_rules(decision: Decision, rules: Mapping[str, RuleValue | None]) -> None:
    """Set house rules. The campaign stores only the values that differ from the book's."""
    for name in sorted(rules):
        after = None if rules[name] == options.book_value(name) else rules[name]
        before = decision.world.house_rules.get(name)
        changed = RuleChanged(key=name, before=before, after=after)
        if options.came_later(name):
            changed["later"] = True
        decision.emit(CAMPAIGN, RuleChanged, **changed)
    fragile, decision.rules = decision.rules["fragility"], decision.world.rules
    for sheet in decision.world.crew() if fragile != decision.rules["fragility"] else ():
        wounds = max_wounds_of(decision.rules["classes"], sheet["class"], not fragile)
        decision.change_field(sheet, "max_wounds", wounds, "fragility")
    for sheet in decision.world.sheets():
        keep_in_bounds(decision, sheet)


class SetRule(Command, words="rules set"):
    option: Annotated[str, Holds("option")]
    value: Annotated[str | int | bool, Holds("setting")]


@decides(SetRule)
def _set_rule(decision: Decision, command: SetRule) -> None:
    name = decision.understand("option", command.option, lambda: options.option_named(command.option))
    value = decision.understand("value", "", lambda: options.option_value(name, command.value))
    _change_rules(decision, {name: value})


class LoadRules(Command, words="rules load"):
    """Get `rules` from `ledger.read_rules(path)`, which checks the file."""

    rules: Annotated[HouseRules, Holds("rules", "FILE")]


@decides(LoadRules)
def _load_rules(decision: Decision, command: LoadRules) -> None:
    _change_rules(decision, command.rules)


class ResetRules(Command, words="rules reset"):
    pass


@decides(ResetRules)
def _reset_rules(decision: Decision, command: ResetRules) -> None:
    _change_rules(decision, dict.fromkeys(decision.world.house_rules))
