"""`roll`: any dice, or one of the campaign's own tables."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated, ClassVar

from ledger.deciding.decision import Decision, decides
from ledger.deciding.steps import Task
from ledger.engine.command import WithAdvantage
from ledger.engine.fields import Holds, Open, Who
from ledger.engine.secret_options import MayBeSecret
from ledger.engine.streams import CAMPAIGN
from ledger.errors import Refused, excerpt
from ledger.game.core.advantage import wardens
from ledger.game.core.effects import effects_of, label_of
from ledger.game.core.model.character import Sheet
from ledger.game.core.model.rolls import DiceRolled, TableRolled, Thrown
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import Die, is_amount
from ledger.game.core.rules.effects import OwnTable, Span


class Roll(WithAdvantage, MayBeSecret, words="roll"):
    """Dice, or the name of one of the campaign's own tables."""

    options_since: ClassVar = {"who": 2}
    expr: Open[Annotated[str, Holds("amount", added="own_table")]]
    _: KW_ONLY
    # Who suffers the effects of the table's row.
    who: Who | None = None


@decides(Roll)
def _roll(decision: Decision, command: Roll) -> None:
    tables = sorted(decision.rules["own_tables"])
    if tables and not is_amount(command.expr):
        name = decision.understand("table", command.expr, lambda: terms.among_own(command.expr, tables) or "")
        if name not in tables:
            raise Refused("unknown_table", text=excerpt(command.expr), options=tables[:20])
        if command.adv or command.dis:
            raise Refused("table_takes_no_mark")
        sheets: list[Sheet | None] = [None] if command.who is None else [*decision.group(command.who)]
        # As in any group roll, each member's die comes first and the consequences after.
        for sheet, row in [(sheet, _roll_table(decision, name, sheet, command.secret)) for sheet in sheets]:
            for task in after_table(decision, sheet, row) if sheet and not command.secret else ():
                decision.run([task])
        return
    rolled = decision.roll_amount(None, command.expr, "roll", wardens(command.adv, command.dis))
    if command.who is not None:
        raise Refused("who_is_for_tables")
    if rolled is None:
        raise decision.needs_dice()
    decision.emit(decision.keep_secret() if command.secret else CAMPAIGN, DiceRolled, **rolled)


def _row_at(table: OwnTable, face: int) -> Span:
    return next((row for row in table["rows"] if face <= row["highest"]), table["rows"][-1])


def after_table(decision: Decision, sheet: Sheet, rolled: TableRolled) -> list[Task]:
    """The effects of a rolled row. There are none if the row was replaced while the roll was secret."""
    table = decision.rules["own_tables"].get(rolled["table"])
    if table is None or (row := _row_at(table, rolled["row"]))["id"] != rolled["id"]:
        decision.remind(sheet, "row_replaced")
        return []
    return effects_of(decision, sheet, row["effects"], f"table:{rolled['id']}")


def _roll_table(decision: Decision, name: str, sheet: Sheet | None, secret: bool) -> TableRolled:
    table = decision.rules["own_tables"][name]

    def judge(thrown: Thrown) -> TableRolled:
        [face] = thrown["dice"]
        rolled = TableRolled(table=name, row=face, id="", dice=[face], source=thrown["source"])
        return {**rolled, **label_of(decision, _row_at(table, face))}

    die = Die(table["rows"][-1]["highest"] - table["lowest"] + 1, table["lowest"])
    rolled = decision.roll(sheet["id"] if sheet else None, TableRolled, {}, [die], judge)
    if rolled is None:
        raise decision.needs_dice()
    if secret:
        decision.append(
            decision.keep_secret(), TableRolled, {**rolled, "of": sheet["id"]} if sheet else rolled
        )
    else:
        decision.emit(sheet or CAMPAIGN, TableRolled, **rolled)
    return rolled
