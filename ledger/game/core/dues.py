"""Saying what each owed roll needs."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.deciding.probing import probe
from ledger.engine.names import handle
from ledger.engine.world import World
from ledger.game.core.effects import confident_skills
from ledger.game.core.model.character import Sheet, in_order
from ledger.game.core.model.owed import RULING_KINDS, OwedKind, OwedStep, WoundRollStep, stat_of
from ledger.game.core.model.rolls import Terms
from ledger.game.core.rules.terms import SAVES, WOUND_TYPES


class Due(NamedTuple):
    """One owed roll or choice, with what it would take to settle it now."""

    who: str
    name: str
    handle: str
    hidden: bool
    # Its position among the character's owed rolls, from 1, and whether a plain command would settle it.
    which: int
    first: bool
    kind: OwedKind
    entry: int
    step: OwedStep
    # The sides of each die, and the roll's target and modifiers.
    dice: list[int]
    roll: Terms
    # The wound types, skills or Saves to choose from.
    options: list[str]


def dues(world: World, sheet: Sheet, entry: int | None = None) -> list[Due]:
    """What a character owes, or what they owe because of one entry."""
    if not sheet["owed"]:
        return []
    found = []
    seen: set[tuple[str, str | None] | None] = set()
    for which, (_, owed) in enumerate(in_order(sheet["owed"]), 1):
        kind, step = owed["kind"], owed["step"]
        line = (kind, stat_of(step)) if kind in (*RULING_KINDS, "choice", "death_save") else None
        first = line not in seen and (
            line is not None or all(k[0] in ("choice", "death_save") for k in seen if k)
        )
        seen.add(line)
        if entry not in (None, owed["entry"]):
            continue
        options: Sequence[str] = ()
        roll: Terms = {}
        dice = [10] * (kind == "death_save")
        if kind == "choice":
            options = confident_skills(sheet) if step["do"] == "choose_skill" else SAVES
        elif step["do"] == "wound_roll" and "type" not in step:
            options = types = step.get("options", WOUND_TYPES)
            roll, dice = probe(world, sheet, WoundRollStep({**step, "type": types[0]}), owed.get("close"))
        elif kind != "death_save":
            roll, dice = probe(world, sheet, step, owed.get("close"))
        who = sheet["id"], sheet["name"], handle(world, sheet["id"], sheet["name"]), sheet["hidden"]
        found.append(Due(*who, which, first, kind, owed["entry"], step, dice, roll, [*options]))
    return found
