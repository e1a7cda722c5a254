"""Choices by the Warden or a player that no die decided.

They never fail an audit, and are listed on request.
"""

from __future__ import annotations

from collections.abc import Iterator

from ledger import commands
from ledger.engine.command import Command, Skilled
from ledger.engine.entry import Entry
from ledger.engine.event import Event
from ledger.game.campaign.model import RuleChanged
from ledger.game.core.model.character import ConditionAdded, ConditionRemoved, SkillChanged
from ledger.game.core.model.harm import (
    AttackMade,
    DamageTaken,
    HealthChanged,
    StressChanged,
    WoundHealed,
    WoundTaken,
)
from ledger.game.core.rules.dice import parse_amount, without_megadamage_unit
from ledger.game.downtime.model import ContractChanged, TrainingChanged, TreatmentGiven
from ledger.game.gear.model import ItemMoved
from ledger.game.money.model import CreditsMoved
from ledger.game.secrets.model import CommandSealed
from ledger.game.ships.model import ShipHit, ShipRolled
from ledger.history.schema import suspecting
from projections.auditing.findings import Discretion
from projections.view import View

# The options that make a weapon or armor the table's own.
_GEAR = ("ap", "dr", "damage", "shots", "loaded")
_OF_A_BLOW = {"wound_adv": "advantage", "wound_dis": "disadvantage", "anti_armor": "gear"}
_TERMS = ("salary", "loyalty", "for_")
_CONDITION_BY_HAND = (
    commands.AddCondition,
    commands.RemoveCondition,
    commands.AddHazard,
    commands.RemoveHazard,
)


def discretion_in(view: View, session: int | None) -> Iterator[Discretion]:
    """The choices in the corrected history. Those in undone or voided entries are left out."""
    first, last = (1, view.at) if session is None else view.session_span(session)
    dice: object = view.world_at(first - 1).campaign.state.get("dice") if first > 1 else None
    for recorded in view.history.entries(first, last):
        if session in (None, recorded.session) and (entry := view.history.corrected(recorded)):
            by = view.name(entry.by) if entry.by else None
            with suspecting(entry):
                calls = dict.fromkeys(_calls(entry, ledger_rolls=dice == "app"))
            for kind, who in calls:
                yield {"entry": entry.number, "kind": kind, "character": who and view.name(who), "by": by}
        for event in recorded.events:
            if (change := event.assignment) and change.field == "dice":
                dice = change.after
            elif event.whole_state and "dice" in event.whole_state:
                dice = event.whole_state["dice"]


def _calls(entry: Entry, ledger_rolls: bool) -> Iterator[tuple[str, str | None]]:
    command = Command.from_data(entry.command) if entry.command else None
    for event in entry.events:
        kinds = [*_in_roll(event, ledger_rolls), *(_asked_for(command, event) if command else ())]
        if command and event.kind is CommandSealed:
            # A gift shows in its own event, so it is listed at the reveal.
            kinds += [
                kind for effect in event.retold for kind in _asked_for(command, effect) if kind != "gift"
            ]
        yield from ((kind, event.who) for kind in kinds)


def _in_roll(event: Event, ledger_rolls: bool) -> Iterator[str]:
    if check := event.check or event.of(ShipRolled):
        if "mod" in check:
            yield "mod"
        if check.get("bonus"):
            yield "skill"
    for kind, mode in (("advantage", "adv"), ("disadvantage", "dis")):
        if isinstance(sources := event.data.get(mode), list) and "warden" in sources:
            yield kind
    if ledger_rolls and event.thrown and event.thrown["source"] == "table":
        yield "typed_faces"
    if "cover" in event.data:
        yield "cover"


def _asked_for(command: Command, event: Event) -> Iterator[str]:
    """The choices in a command that affect this event's character."""
    kind = event.kind
    if isinstance(command, Skilled) and command.stress is not None and (event.check or kind is ShipRolled):
        yield "stress_cost"
    if (moved := event.of(CreditsMoved, ItemMoved)) and not moved["from"] and moved["for"] in ("pay", "give"):
        yield "gift"
    priced = getattr(command, "free", False) or getattr(command, "price", None) is not None
    if priced and (event.assigns or kind is TreatmentGiven):
        yield "price"
    # A Wound's roll does not store where its [+] or [-] came from, so read that from the command.
    if kind is (AttackMade if isinstance(command, commands.Attack) else DamageTaken):
        yield from (call for option, call in _OF_A_BLOW.items() if getattr(command, option, False))
    if isinstance(command, commands.Wound) and kind is WoundTaken:
        yield from ["advantage"] * command.adv + ["disadvantage"] * command.dis
    if kind in (ContractChanged, TrainingChanged) and not vars(command).keys().isdisjoint(_TERMS):
        yield "terms"
    if isinstance(command, commands.Stress) and kind is StressChanged and _is_flat(command.amount):
        yield "stress"
    elif isinstance(command, commands.Damage) and kind in (DamageTaken, ShipHit) and _is_flat(command.amount):
        yield "damage"
    elif isinstance(command, commands.Wound) and event.assignment and event.assignment.field == "wounds":
        yield "wound"
    elif isinstance(command, commands.Heal):
        if kind is WoundHealed or (kind is HealthChanged and _is_flat(command.amount or 0)):
            yield "heal"
    elif isinstance(command, _CONDITION_BY_HAND):
        if kind in (ConditionAdded, ConditionRemoved):
            yield "condition"
    elif isinstance(command, commands.AddSkill | commands.RemoveSkill) and kind is SkillChanged:
        yield "skill"
    elif kind is RuleChanged:
        yield "house_rule"
    elif any(getattr(command, option, None) is not None for option in _GEAR) and (
        kind is AttackMade if isinstance(command, commands.Attack) else event.assigns
    ):
        yield "gear"


def _is_flat(amount: str | int) -> bool:
    return not parse_amount(without_megadamage_unit(amount)).dice
