"""`character dice`: recording a new character's dice before the player makes any choice."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Annotated

from ledger import limits
from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Rolling
from ledger.engine.fields import ClassWord, Holds
from ledger.engine.streams import CAMPAIGN
from ledger.engine.world import World
from ledger.errors import Refused, excerpt
from ledger.game.campaign.model import KeptDice
from ledger.game.campaign.rules.options import Rules
from ledger.game.characters.model import NewcomerChanged
from ledger.game.core.model.rolls import DiceRolled
from ledger.game.core.rules import skills, terms
from ledger.game.core.rules.effects import OwnTable, Span
from ledger.words import LANGUAGES, comparable, term

PlayerName = Annotated[str, Holds("name", "PLAYER")]
# The sides of the die for each of the book's tables, whose rows are numbered from 0.
KIT_TABLES = {"loadout": 10, "trinket": 100, "patch": 100}


def kept_dice(world: World, player: str) -> tuple[str, KeptDice | None]:
    """The player's name as it was first spelt, and the dice that are kept under it."""
    newcomers = world.campaign.state.get("newcomers", {})
    name = next((name for name in newcomers if comparable(name) == comparable(player)), player.strip())
    return name, newcomers.get(name)


def own_table(rules: Rules, kind: str, class_: str) -> OwnTable | None:
    """The rules file's table for part of the kit: `loadout marine`, or else `loadout`, in either language."""
    tables = {terms.plain(name): table for name, table in rules["own_tables"].items()}
    kinds = [term(lang, "field", kind) for lang in LANGUAGES]
    wanted = [f"{word} {term(lang, 'class', class_)}" for word in kinds for lang in LANGUAGES] + kinds
    return next((tables[name] for name in map(terms.plain, wanted) if name in tables), None)


def _sides(table: OwnTable) -> int:
    return table["rows"][-1]["highest"] - table["lowest"] + 1


def kit_dice(rules: Rules, class_: str) -> dict[str, str]:
    tables = {kind: own_table(rules, kind, class_) for kind in KIT_TABLES}
    dice = {kind: f"1d{_sides(table) if table else KIT_TABLES[kind]}" for kind, table in tables.items()}
    return {"credits": "2d10", **dice}


def kit_row(rules: Rules, kind: str, class_: str, total: int) -> tuple[int, Span | None]:
    """The number of the row that a die gives, and the row itself if a rules file has the table."""
    table = own_table(rules, kind, class_)
    if table is None:
        return total % KIT_TABLES[kind], None
    number = (total - table["lowest"]) % _sides(table) + table["lowest"]
    return number, next(row for row in table["rows"] if number <= row["highest"])


class RollAhead(Rolling, words="character dice", since=3):
    player: PlayerName
    _: KW_ONLY
    # A class. If given, roll its credits, loadout, trinket and patch instead of the Stats.
    kit: ClassWord | None = None
    discard: bool = False


@decides(RollAhead)
def _roll_ahead(decision: Decision, command: RollAhead) -> None:
    player, kept = kept_dice(decision.world, names.check_length(command.player))
    if command.discard:
        decision.put_campaign(NewcomerChanged, dice_of(decision, player)[0], None)
        return
    if kept is None and len(decision.world.campaign.state.get("newcomers", ())) >= limits.NEWCOMERS:
        raise Refused("too_many_newcomers", limit=limits.NEWCOMERS)
    amounts: Mapping[str, str] = {str(field): expr for field, expr in skills.NEW_CHARACTER.items()}
    if command.kit is not None:
        amounts = kit_dice(decision.rules, decision.term("class", command.kit, decision.rules["classes"]))
    totals = dict(kept["totals"]) if kept else {}
    if totals.keys() & amounts.keys():
        raise Refused("already_rolled", player=player)
    rolls = []
    for purpose, expr in amounts.items():
        if (rolled := decision.roll_amount(None, expr, purpose, {})) is None:
            raise Refused("needs_character_dice" if command.kit is None else "needs_kit_dice")
        rolls.append(rolled)
        totals[purpose] = rolled["total"]
    typed = bool(kept and kept["typed"]) or any(rolled["source"] == "table" for rolled in rolls)
    decision.put_campaign(NewcomerChanged, player, KeptDice(totals=totals, typed=typed))
    for rolled in rolls:
        decision.emit(CAMPAIGN, DiceRolled, **rolled)


def dice_of(decision: Decision, player: str) -> tuple[str, KeptDice]:
    name, kept = kept_dice(decision.world, player)
    if kept is None:
        raise Refused("no_kept_dice", player=excerpt(name))
    return name, kept
