"""Conditions and hazards that the Warden adds and removes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated, ClassVar

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command, Rolling, WithAdvantage
from ledger.engine.fields import (
    SAVE_TERMS,
    STAT_TERMS,
    ConditionName,
    HazardName,
    HeldCondition,
    Holds,
    Length,
    SkillName,
    Who,
    some,
)
from ledger.engine.secret_options import Sealable
from ledger.errors import Refused, excerpt
from ledger.game.conditions import hazards
from ledger.game.core.checks import skill_of
from ledger.game.core.effects import effects_of, end_conditions, set_status
from ledger.game.core.model.character import Sheet, has_condition, in_order
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import net_mode, parse_duration
from ledger.game.core.rules.effects import ConditionEffect
from ledger.game.core.rules.tables import COUNTDOWNS, SCOPES
from ledger.game.core.rules.terms import Status, one_of
from ledger.game.ships.model import Party, character_in
from ledger.words import Term

# For each Condition that goes with a status, the character's status once it is removed.
_LEAVES: dict[Status, Status] = {"unconscious": "active", "dying": "unconscious"}


def condition_named(decision: Decision, typed: str, sheets: list[Sheet]) -> str:
    held = sorted({condition["id"] for sheet in sheets for condition in sheet["conditions"].values()})
    return decision.any_term("condition", typed, own=held)


class AddCondition(WithAdvantage, Sealable, words="condition add"):
    who: Who
    condition: ConditionName
    _: KW_ONLY
    for_: Length | None = None
    on: Sequence[
        Annotated[str, Holds("term", "ROLL", (*STAT_TERMS, *SAVE_TERMS, *some("field", "panic rest damage")))]
    ] = ()
    skill: SkillName | None = None
    custom: bool = False


@decides(AddCondition)
def _add_condition(decision: Decision, command: AddCondition) -> None:
    sheets = decision.group(command.who)
    mode = net_mode(command.adv, command.dis)
    if command.on and not mode:
        raise Refused("scope_needs_mode")
    if command.custom or mode:
        name = names.check_length(command.condition)
        id = decision.understand(
            "condition", name, lambda: terms.known("condition", name, later=False) or name
        )
    else:
        id = condition_named(decision, command.condition, sheets)
    if id == "bleeding":
        raise Refused("bleeding_is_a_number", who=command.who)
    hazard = None if command.custom or mode or command.for_ else decision.rules["hazards"].get(id)
    if hazard is not None and "levels" not in hazard and decision.applies("later_terms"):
        for sheet in sheets:
            hazards.expose(decision, sheet, id, None)
        return
    scopes = [decision.term("field", scope, SCOPES) for scope in command.on] or ["all"]
    called: ConditionEffect = {"do": "condition", "id": id}
    if command.custom or mode:
        called["custom"] = True
    if mode:
        called["mode"], called["on"] = mode, scopes
    if command.for_ is not None:
        called["for"] = "".join(parse_duration(command.for_))
    elif id in COUNTDOWNS:
        called["for"] = COUNTDOWNS[id]
    if command.skill is not None:
        called["skill"] = skill_of(decision, command.skill, sheets)
    elif id == "loss_of_confidence":
        called["choose"] = True
    if status := one_of(_LEAVES, id):
        for sheet in sheets:
            if sheet["status"] in ("active", _LEAVES[status]):
                set_status(decision, sheet, status, None)
    decision.run_for(sheets, called)


class RemoveCondition(Rolling, words="condition remove"):
    options_since: ClassVar = {"dice": 2, "roll": 2, "close": 2}
    who: Who
    condition: HeldCondition


@decides(RemoveCondition)
def _remove_condition(decision: Decision, command: RemoveCondition) -> None:
    sheets = decision.group(command.who)
    remove_condition(decision, sheets, condition_named(decision, command.condition, sheets))


def _whole_crew(decision: Decision) -> list[Sheet]:
    then, now = ({sheet["id"] for sheet in world.crew()} for world in (decision.as_typed, decision.world))
    if decision.replay and then != now:
        decision.replay.question(None, "other_group")
    return [sheet for sheet in decision.world.crew() if sheet["id"] in then]


def _exposed(decision: Decision, typed: str) -> list[Sheet]:
    """The characters that a hazard affects. `all` includes the unconscious, and a ship means all aboard."""
    parties: list[Party] = [*_whole_crew(decision)] if names.is_everyone(typed) else decision.parties(typed)
    groups = [
        decision.world.aboard(party) if party["kind"] == "ship" else [character_in(party)]
        for party in parties
    ]
    if not any(groups):
        raise Refused("nobody_there", text=excerpt(typed))
    return list({sheet["id"]: sheet for group in groups for sheet in group}.values())


class AddHazard(Command, words="hazard add", since=2):
    who: Who
    hazard: HazardName
    _: KW_ONLY
    level: int | None = None


@decides(AddHazard)
def _add_hazard(decision: Decision, command: AddHazard) -> None:
    hazard = decision.term("hazard", command.hazard, decision.rules["hazards"])
    if hazard not in decision.rules["hazards"]:
        raise Refused("no_longer_listed", text=hazard)
    for sheet in _exposed(decision, command.who):
        if "away" not in sheet or not names.is_everyone(command.who):
            hazards.expose(decision, sheet, hazard, command.level)


class RemoveHazard(Rolling, words="hazard remove", since=2):
    who: Who
    hazard: HazardName


@decides(RemoveHazard)
def _remove_hazard(decision: Decision, command: RemoveHazard) -> None:
    sheets = _exposed(decision, command.who)
    # Also accept the hazards on the sheets, since a new rules file may have dropped one from the list.
    held = [condition["id"] for sheet in sheets for _, condition in hazards.exposures(sheet)]
    remove_condition(
        decision, sheets, decision.term("hazard", command.hazard, [*decision.rules["hazards"], *held])
    )


def remove_condition(decision: Decision, sheets: list[Sheet], id: str) -> None:
    affected = [
        sheet for sheet in sheets if has_condition(sheet, id) or (id == "bleeding" and sheet["bleeding"])
    ]
    if not affected:
        raise Refused("does_not_have", name=[sheet["name"] for sheet in sheets], item=Term("condition", id))
    for sheet in affected:
        if id == "bleeding":
            decision.change_field(sheet, "bleeding", 0)
        endings = [c["ending"] for _, c in in_order(sheet["conditions"]) if c["id"] == id and "ending" in c]
        decision.afterwards += effects_of(decision, sheet, endings[:1], f"condition:{id}")
        hazards.relieve(decision, sheet, id)
        end_conditions(decision, sheet, [id], None)
        if id == sheet["status"] and id in _LEAVES:
            set_status(decision, sheet, _LEAVES[sheet["status"]], None)
