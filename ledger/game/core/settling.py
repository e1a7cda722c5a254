"""Settling and waiving what is owed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY
from itertools import zip_longest
from typing import ClassVar, cast

from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.dice import PlayedDice
from ledger.deciding.probing import probe
from ledger.deciding.steps import Answer, SettleStep, Task
from ledger.engine.command import Command, Rolling
from ledger.engine.event import each
from ledger.engine.fields import Actor, Open, Prose, SkillName, Who, WoundTypeName
from ledger.errors import Refused
from ledger.game.core.effects import set_status
from ledger.game.core.harm import wound_type
from ledger.game.core.model.character import OwedCalled, OwedSettled, OwedWaived, Sheet, in_order
from ledger.game.core.model.owed import RULING_KINDS, Owed, OwedStep, lacks_wound_type
from ledger.game.core.overruling import need_reason
from ledger.words import Cited

Queue = list[tuple[str, Owed]]


def _queue(sheet: Sheet, which: int | None) -> Queue:
    queue = in_order(sheet["owed"])
    if which is not None and queue and not 1 <= which <= len(queue):
        raise Refused("out_of_bounds", field=Cited("--which"), value=which, low=1, high=len(queue))
    return queue if which is None else queue[which - 1 : which]


def _owing(decision: Decision, typed: str) -> list[Sheet]:
    party, *others = decision.parties(typed)
    if party["kind"] == "ship" and not others:
        # A ship's rolls are owed by a crewmate, so find that character.
        owing = (
            s
            for s in decision.world.crew()
            if any(o["step"].get("ship") == party["id"] for o in s["owed"].values())
        )
        if not (ids := decision.understand("owing", typed, lambda: [sheet["id"] for sheet in owing][:1])):
            raise Refused("nothing_owed", name=party["name"])
        return list(filter(None, map(decision.sheet, ids)))
    sheets = decision.group(typed)
    if not decision.replay and not any(sheet["owed"] for sheet in sheets):
        raise Refused("nothing_owed", name=[sheet["name"] for sheet in sheets])
    return sheets


def _settleable(sheet: Sheet, command: Settle) -> Queue:
    """What this command can answer, oldest first. Only `vitals` rolls a Death Save."""
    queue = [item for item in _queue(sheet, command.which) if item[1]["kind"] != "death_save"]
    if command.choice is not None:
        choices = [item for item in queue if item[1]["kind"] == "choice"]
        return choices[:1] or [item for item in queue if item[1]["step"]["do"] == "convert"]
    if command.type is not None:
        return [item for item in queue if item[1]["kind"] == "wound"]
    return [item for item in queue if item[1]["kind"] != "choice"]


class Settle(Rolling, words="settle"):
    who: Actor[Who]
    _: KW_ONLY
    type: WoundTypeName | None = None
    choice: Open[SkillName | None] = None
    which: Open[int | None] = None


@decides(Settle)
def _settle(decision: Decision, command: Settle) -> None:
    answer: Answer = {"choice": command.choice} if command.choice else {}
    if command.type is not None:
        answer["type"] = wound_type(decision, command.type)
    sheets = _owing(decision, command.who)
    queues = [
        _as_played(decision, decision.replay, sheet, command)
        if decision.replay
        else _answerable(decision, sheet, command)
        for sheet in sheets
    ]
    # As in any group roll, each member's dice come first and the consequences after.
    for turns in zip_longest(*queues):
        group = [(sheet, item[0], item[1]) for sheet, item in zip(sheets, turns, strict=True) if item]
        close = decision.close
        decision.close = close or next((owed["close"] for _, _, owed in group if "close" in owed), None)
        decision.run(
            [
                (sheet, SettleStep(do="settle", key=key, owed=owed, answer=answer))
                for sheet, key, owed in group
            ]
        )
        decision.close = close
    if not decision.events and not decision.replay:
        raise Refused(
            "no_sum_owed" if command.total else "cannot_settle", name=[sheet["name"] for sheet in sheets]
        )


def _answerable(decision: Decision, sheet: Sheet, command: Settle) -> Iterator[tuple[str | None, Owed]]:
    for place, (key, owed) in enumerate(_settleable(sheet, command)):
        if not lacks_wound_type(owed["step"]) or command.type is not None:
            yield key, owed
        elif not place and decision.dice.offered():
            raise Refused("needs_wound_type", name=sheet["name"])


@step(SettleStep)
def _settle_one(decision: Decision, sheet: Sheet, step: SettleStep) -> list[Task] | None:
    key, owed = step["key"], step["owed"]
    answered = cast(OwedStep, {**owed["step"], **step["answer"]})
    if key and key not in sheet["owed"]:
        return None
    if owed["kind"] == "choice" or decision.dice.more(sheet["id"]) or _takes_total(decision, sheet, answered):
        if key:
            decision.put(sheet, OwedSettled, key, None)
        return decision.together([(sheet, answered)])
    if key and lacks_wound_type(owed["step"]):
        decision.put(sheet, OwedCalled, key, Owed({**owed, "step": answered}))
    return None


def _takes_total(decision: Decision, sheet: Sheet, step: OwedStep) -> bool:
    """Whether a typed total can settle this step. A roll that sums no dice, such as a Save, stays owed."""
    return decision.dice.has_total() and "expr" in probe(decision.world, sheet, step)[0]


def _like(one: OwedStep, other: OwedStep) -> bool:
    return all(one.get(name) == other.get(name) for name in ("do", "kind", "stat", "field", "ship"))


def _as_played(
    decision: Decision, replay: PlayedDice, sheet: Sheet, command: Settle
) -> Iterator[tuple[str | None, Owed]]:
    """After a correction, yield the owed rolls that the entry's dice were originally thrown for.

    A Check, Save or Panic Check that is no longer owed still counts as played, and is yielded with no key.
    """
    before = None if decision.as_typed is decision.world else decision.as_typed.find(sheet["id"])
    for event in replay.events:
        answer = event.of(OwedSettled, OwedCalled)
        if not answer or not (played := answer["before"]) or event.who != sheet["id"]:
            continue
        alike = [item for item in in_order(sheet["owed"]) if _like(item[1]["step"], played["step"])]
        ruling = played["kind"] in RULING_KINDS
        if before and not ruling:
            # Only the same roll or a new one can take these dice. Other rolls that were already owed at the
            # time have dice of their own.
            alike = [item for item in alike if item[0] == answer["key"] or item[0] not in before["owed"]]
        key, owed = min(alike, key=lambda item: item[0] != answer["key"], default=(None, played))
        which = command.which if (command.which or 0) <= len(sheet["owed"]) else None
        # A ruling that is no longer owed is questioned by `replay.again` instead.
        if (key or not ruling) and [key] != [
            first for first, _ in _settleable(sheet, command.replace(which=which))[:1]
        ]:
            replay.question(sheet["id"], "other_owed")
        if key or ruling:
            yield key, owed


def _waivable(sheet: Sheet, command: Waive) -> Queue:
    queue, named = in_order(sheet["owed"]), _queue(sheet, command.which)[:1]
    if not command.all:
        return named
    if command.which is None:
        # Waiving a Death Save revives the character, so it must be asked for explicitly.
        return [item for item in queue if item[1]["kind"] != "death_save"]
    return [item for item in queue if item[1]["step"] == named[0][1]["step"]]


class Waive(Command, words="waive"):
    options_since: ClassVar = {"all": 2}
    who: Who
    _: KW_ONLY
    reason: Prose
    which: int | None = None
    # Waive everything but a Death Save or, with `which`, every roll that is the same as that one.
    all: bool = False


@decides(Waive)
def _waive(decision: Decision, command: Waive) -> None:
    need_reason(command.reason)
    sheets = _owing(decision, command.who)
    for sheet in sheets:
        gone = decision.replay and not 0 <= (command.which or 0) <= len(sheet["owed"])
        queue = [] if gone else _waivable(sheet, command)
        if decision.replay:
            own = (event for event in decision.replay.events if event.who == sheet["id"])
            waived = [waiver["key"] for waiver in each(own, OwedWaived)]
            if waived != [key for key, _ in queue]:
                decision.replay.question(sheet["id"], "other_owed")
            queue = [item for item in in_order(sheet["owed"]) if item[0] in waived]
        for key, owed in queue:
            decision.put(sheet, OwedWaived, key, None)
            if owed["kind"] == "death_save":
                set_status(decision, sheet, "active", "waived")
    if not decision.events and not decision.replay:
        raise Refused("only_death_save", name=[sheet["name"] for sheet in sheets])
