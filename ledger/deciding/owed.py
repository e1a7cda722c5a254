"""Settling and waiving what is owed, and saying what each owed roll needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ledger.deciding.dice import Dice, Judge, PlayedDice
from ledger.deciding.edits import need_reason
from ledger.deciding.effects import confident_skills, follow_status
from ledger.deciding.harm import wound_type
from ledger.deciding.turn import Step, Task, Turn, decides, given, step
from ledger.domain.aggregates import Sheet, in_order
from ledger.domain.commands import Settle, Waive
from ledger.domain.events import RULING_KINDS, Data
from ledger.domain.names import handle
from ledger.domain.world import World
from ledger.errors import Refused
from ledger.rules.dice import Die
from ledger.rules.terms import WOUND_TYPES

Owed = tuple[str, Data]


def _queue(sheet: Sheet, which: int | None) -> list[Owed]:
    queue = in_order(sheet["owed"])
    if which is not None and queue and not 1 <= which <= len(queue):
        raise Refused("out_of_bounds", field="--which", value=which, low=1, high=len(queue))
    return queue if which is None else queue[which - 1 : which]


def _owing(turn: Turn, typed: str) -> list[Sheet]:
    sheets = turn.group(typed)
    if not turn.replay and not any(sheet["owed"] for sheet in sheets):
        raise Refused("nothing_owed", name=[sheet["name"] for sheet in sheets])
    return sheets


def untyped(owed: Data) -> bool:
    return owed["kind"] == "wound" and "type" not in owed["step"]


def _settleable(sheet: Sheet, command: Settle) -> list[Owed]:
    """What this command can answer, oldest first. Only `vitals` rolls a Death Save."""
    queue = [item for item in _queue(sheet, command.which) if item[1]["kind"] != "death_save"]
    if command.choice is not None:
        choices = [item for item in queue if item[1]["kind"] == "choice"]
        return choices[:1] or [item for item in queue if item[1]["step"]["do"] == "convert"]
    if command.type is not None:
        return [item for item in queue if item[1]["kind"] == "wound"]
    return [item for item in queue if item[1]["kind"] != "choice"]


@decides(Settle)
def _settle(turn: Turn, command: Settle) -> None:
    answer = given(type=wound_type(turn, command.type), choice=command.choice)
    sheets = _owing(turn, command.who)
    queues = [
        _as_played(turn.replay, sheet, command) if turn.replay else _answerable(turn, sheet, command)
        for sheet in sheets
    ]
    # As in any group roll, each member's dice come first and the consequences after.
    for turns in zip_longest(*queues):
        group = [(sheet, *item) for sheet, item in zip(sheets, turns, strict=True) if item]
        close = turn.close
        turn.close = close or next((owed["close"] for _, _, owed in group if "close" in owed), None)
        turn.run(
            [
                (sheet, {"do": "settle", "key": key, "owed": owed, "answer": answer})
                for sheet, key, owed in group
            ]
        )
        turn.close = close
    if not turn.events and not turn.replay:
        raise Refused("cannot_settle", name=[sheet["name"] for sheet in sheets])


def _answerable(turn: Turn, sheet: Sheet, command: Settle) -> Iterator[tuple[str | None, Data]]:
    for place, (key, owed) in enumerate(_settleable(sheet, command)):
        if not untyped(owed) or command.type is not None:
            yield key, owed
        elif not place and turn.dice.offered():
            raise Refused("needs_wound_type", name=sheet["name"])


@step("settle")
def _settle_one(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    key, owed = step["key"], step["owed"]
    answered = {**owed["step"], **step["answer"]}
    if key and key not in sheet["owed"]:
        return None
    if owed["kind"] == "choice" or turn.dice.more():
        if key:
            turn.put(sheet, "owed.settled", key, None)
        return turn.together([(sheet, answered)])
    if key and untyped(owed):
        turn.put(sheet, "owed.called", key, {**owed, "step": answered})
    return None


def _like(one: Step, other: Step) -> bool:
    return all(one.get(name) == other.get(name) for name in ("do", "kind", "stat", "field"))


def _as_played(replay: PlayedDice, sheet: Sheet, command: Settle) -> Iterator[tuple[str | None, Data]]:
    """After a correction, the dice go to the rolls that they were thrown for.

    A Check, Save or Panic Check that is no longer owed was played all the same, and comes without a key.
    """
    for event in replay.events:
        answers = event.topic in ("owed.settled", "owed.called") and event.data["before"]
        if not answers or event.who != sheet["id"]:
            continue
        played = event.data["before"]
        alike = [item for item in in_order(sheet["owed"]) if _like(item[1]["step"], played["step"])]
        key, owed = min(alike, key=lambda item: item[0] != event.data["key"], default=(None, played))
        which = command.which if (command.which or 0) <= len(sheet["owed"]) else None
        ruling = played["kind"] in RULING_KINDS
        # A ruling that nothing calls for any more is listed as that.
        if (key or not ruling) and [key] != [
            first for first, _ in _settleable(sheet, command.replace(which=which))[:1]
        ]:
            replay.question(sheet["id"], "other_owed")
        if key or ruling:
            yield key, owed


@decides(Waive)
def _waive(turn: Turn, command: Waive) -> None:
    need_reason(command.reason)
    for sheet in _owing(turn, command.who):
        queue = _queue(sheet, None if turn.replay else command.which)
        if turn.replay:
            waived = [
                e.data["key"] for e in turn.replay.events if e.topic == "owed.waived" and e.who == sheet["id"]
            ]
            if waived != [key for key, _ in queue[(command.which or 1) - 1 :][:1]]:
                turn.replay.question(sheet["id"], "other_owed")
            queue = [item for item in queue if item[0] in waived]
        for key, owed in queue[:1]:
            turn.put(sheet, "owed.waived", key, None)
            if owed["kind"] == "death_save":
                turn.change(sheet, "status.changed", "active", cause="waived")
                follow_status(turn, sheet)


class Due(NamedTuple):
    """One owed roll or choice, with what it would take to settle it now."""

    who: str
    name: str
    handle: str
    hidden: bool
    # Its place among what the character owes, from 1, and whether a plain command would reach it first.
    which: int
    first: bool
    kind: str
    entry: int
    step: Step
    # The sides of each die, and the roll as it would be judged: `target`, `stress`, `mode`, `expr`.
    dice: list[int]
    roll: Data
    # The wound types, skills or Saves to choose from.
    options: list[str]


class _Probe(Dice):
    """Notes the first roll that is asked for, and throws nothing."""

    asked: tuple[Data, list[int]] | None = None

    def roll(
        self, who: str | None, topic: str, about: Data, shape: Sequence[Die], judge: Judge
    ) -> Data | None:
        self.asked = self.asked or (about, [die.sides for die in shape])
        return None


def probe(
    world: World, sheet: Sheet, step: Step, close: list[list[str]] | None = None
) -> tuple[Data, list[int]]:
    """The roll that a step would ask for, and the sides of its dice. The world is left as it is."""
    dice = _Probe()
    turn = _Rehearsal(world, world.entry + 1, dice, None, {})
    turn.close = close
    turn.together([(sheet, step)])
    return dice.asked or ({}, [])


class _Rehearsal(Turn):
    def emit(self, where: Sheet | str, topic: str, data: Data) -> None:
        pass

    def owe(self, sheet: Sheet, kind: str, step: Step) -> None:
        pass


def dues(world: World, sheet: Sheet, entry: int | None = None) -> list[Due]:
    """What a character owes, or what they owe because of one entry."""
    found = []
    seen: set[tuple[str, str | None] | None] = set()
    for which, (_, owed) in enumerate(in_order(sheet["owed"]), 1):
        kind, step = owed["kind"], owed["step"]
        line = (kind, step.get("stat")) if kind in (*RULING_KINDS, "choice", "death_save") else None
        first = line not in seen and (
            line is not None or all(k[0] in ("choice", "death_save") for k in seen if k)
        )
        seen.add(line)
        if entry not in (None, owed["entry"]):
            continue
        options: Sequence[str] = ()
        roll: Data = {}
        dice = [10] * (kind == "death_save")
        if kind == "choice":
            options = confident_skills(sheet) if step["do"] == "choose_skill" else ("sanity", "fear", "body")
        elif kind != "death_save":
            options = step.get("options", WOUND_TYPES) if untyped(owed) else ()
            roll, dice = probe(
                world, sheet, {**step, "type": options[0]} if options else step, owed.get("close")
            )
        who = sheet["id"], sheet["name"], handle(world, sheet["id"], sheet["name"]), sheet["hidden"]
        found.append(Due(*who, which, first, kind, owed["entry"], step, dice, roll, [*options]))
    return found
