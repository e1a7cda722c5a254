"""An item as it is typed, with the count, magazines and figures that may follow its name."""

from __future__ import annotations

import re

from ledger.deciding.decision import Decision
from ledger.errors import Refused, excerpt
from ledger.game.core.rules import terms
from ledger.game.gear import inventory
from ledger.game.gear.inventory import Described
from ledger.game.ships.model import Party

# Text with none of these characters is only a name.
_MAY_SAY_MORE = r"[0-9(:]| [-–—] "
# Anything longer is refused as a name.
_LONGEST = 1_000


def described(decision: Decision, typed: str, holder: Party | None = None) -> Described:
    """Read a typed item. Text that is exactly a listed name, or one that `holder` has, gets no details."""
    name, count = inventory.name_and_count(decision, typed)
    plain = Described(name, count)
    if len(name) > _LONGEST or not re.search(_MAY_SAY_MORE, name):
        return plain
    if terms.belonging(
        name, (*decision.rules["items"], *(inventory.belongings(decision, holder) if holder else ()))
    ):
        return plain
    # Imported late, because compiling its patterns would slow every `give` and `attack`.
    from ledger.game.gear.item_details import with_details

    try:
        item = with_details(decision, name)
    except Refused:
        if decision.applies("item_details"):
            raise
        return plain
    if name != typed and item == Described(item.name, item.number) and not terms.belonging(item.name):
        # A text has one count, so in `Dice (2) x3` the other number is part of the name.
        return plain
    item = item._replace(number=item.number * count)
    return item if item != plain and decision.applies("item_details") else plain


def single_item(decision: Decision, typed: str, holder: Party) -> Described:
    """Read an item for a command that acts on one, and so takes no count."""
    item = described(decision, typed, holder)
    if item == Described(*inventory.name_and_count(decision, typed)) and not terms.belonging(item.name):
        return Described(typed)
    if item.number != 1 and decision.applies("item_details"):
        raise Refused("one_at_a_time", text=excerpt(typed))
    return item if item.name != typed and decision.applies("item_details") else Described(typed)


def tell_unread(decision: Decision, party: Party, item: Described) -> None:
    if item.unread:
        decision.remind(party, "details_left_out", ", ".join(item.unread))
