"""What a sheet owns and owes, in words. It is loaded only for a sheet that has any."""

from ledger.engine.world import World
from ledger.game.ships.model import Party, is_character
from projections.telling.sums import counted, money
from projections.telling.vocabulary import Vocabulary


def holdings_of(words: Vocabulary, party: Party, world: World) -> dict[str, list[str]]:
    """Lines of text, by the field that heads them."""
    debts = [f"{to}: {money(words, debt['amount'])}" for to, debt in sorted(party.get("debts", {}).items())]
    debts += [
        words.say("shared_debt", to=to, amount=money(words, debt["amount"]), ship=ship["name"])
        for ship in world.ships()
        for to, debt in sorted(ship.get("debts", {}).items())
        if party["id"] in debt.get("crew", ())
    ]
    return {
        "items": [", ".join(_items(words, party, world))],
        "credits": [money(words, party["credits"])] if "credits" in party else [],
        "debts": debts,
    }


def _items(words: Vocabulary, party: Party, world: World) -> list[str]:
    ready = (*party["weapons"], party["armor"]) if is_character(party) else ()
    told = []
    for id, stock in sorted(party.get("items", {}).items(), key=lambda item: words.item(item[0]).casefold()):
        if stock["count"]:
            text = counted(words, id, stock["count"])
            told.append(words.say("spare", items=text) if id in ready else text)
        # Show a consumable that has run out, but not a weapon or armor with no spare.
        elif id in world.rules["items"] and id not in (
            *ready,
            *world.rules["weapons"],
            *world.rules["armor"],
        ):
            told.append(words.say("run_out", item=words.item(id)))
    return told
