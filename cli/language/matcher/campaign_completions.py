"""The completions for gear, money, contractors and ships. See `completions`."""

import re

from cli.language.matcher.completions import is_a, sheets_of
from cli.language.matcher.known_names import campaign_words, the_ship, words_for
from cli.language.matcher.matching import Fields, rolled
from cli.language.matcher.vocabulary import key_of
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.game.money.rules import parse_sum
from ledger.words import term

# These are swallowed or injected, so to take one is to use it.
_DOSES = ("stimpak", "automed", "radiation_pills")


def kept(world: World, fields: Fields) -> Fields | None:
    return None if fields["item"] in _DOSES else fields


def nobody_has(world: World, fields: Fields) -> Fields | None:
    """`takes the rifle` must not make a second one while somebody holds the first."""
    held = [id for sheet in world.sheets() for id in sheet["weapons"]]
    held += [
        id for party in world.parties() for id, stock in party.get("items", {}).items() if stock["count"]
    ]
    has = any(key_of(fields["item"]) in words_for(*terms.item_term(id)) | {key_of(id)} for id in held)
    return None if has else kept(world, fields)


def used(world: World, fields: Fields) -> Fields | None:
    if fields.get("_count", "1") != "1":
        return None
    if fields["item"] != "stimpak" or "on" in fields:
        return fields if fields["_verb"] == "any" or fields["item"] in (*_DOSES, "rations") else None
    return {**{field: text for field, text in fields.items() if field != "item"}, "do": "stimpak"}


def priced(world: World, fields: Fields) -> Fields | None:
    """A price is for one, so with several the line must say `each`."""
    # `buys Ana's stimpak` is a sale between two sheets, which takes `give` and `pay`.
    if (owner := re.match(r"(.+?)['’]s? ", fields["item"])) and key_of(owner[1]) in campaign_words(world):
        return None
    pack = world.rules["items"].get(fields["item"], {}).get("pack", 1) if fields["do"] == "buy" else 1
    if pack > 1 and (count := int(fields.get("count", "1"))) > 1:
        # The line counts what is in the packs, and `buy` counts packs.
        if count % pack:
            raise Refused("play.in_packs", item=terms.item_term(fields["item"]), pack=pack)
        if "_each" in fields:
            return None
        fields = {**fields, "count": str(count // pack)}
    return None if "price" in fields and fields.get("count", "1") != "1" and "_each" not in fields else fields


def under_contract(world: World, fields: Fields) -> Fields | None:
    return fields if all("contract" in sheet for sheet in sheets_of(world, fields["who"])) else None


def only_credits(world: World, fields: Fields) -> Fields | None:
    """A number of three digits is no face, no damage and no Stress."""
    return fields if len(fields["amount"].lstrip("0")) > 2 and fields["amount"] != "100" else None


def called_by_job(world: World, fields: Fields) -> Fields:
    return {**fields, "name": term(world.campaign.state["lang"], "job", fields["job"]).title()}


def aboard(world: World, fields: Fields) -> Fields:
    """`move` needs the ship's whole name."""
    return {**fields, "place": world.name_of(names.resolve(world, fields["place"])) or fields["place"]}


def only_ship(world: World, fields: Fields) -> Fields | None:
    if not (ship := the_ship(world)):
        return None
    named = {**fields, "who": ship}
    return rolled(world, named) if "stat" in fields else named


def to_a_system(world: World, fields: Fields) -> Fields | None:
    """`we jump to Prospero`, but not `to the ledge`, `to Deck 2` or `to the Raider`."""
    words = fields["to"].split()
    near = any(is_a(word, "place_word") or key_of(word) in campaign_words(world) for word in words)
    if near or not (words[0][0].isupper() or any(is_a(word, "system_word") for word in words)):
        return None
    return fields if "who" in fields else only_ship(world, fields)


def whole_table(world: World, fields: Fields) -> Fields:
    """`our credits` are the ship's too."""
    return {field: text for field, text in fields.items() if (field, text) != ("who", "all")}


def shares(world: World, fields: Fields) -> Fields | None:
    """`pay` gives each the whole sum. A sum that is `split` may as well be a bill."""
    try:
        total = parse_sum(fields["amount"], world.campaign.state["lang"]).credits
    except Refused:
        return None
    each, left = divmod(total, len(names.resolve_group(world, fields["who"])))
    return {**fields, "amount": str(each)} if fields["_how"] == "sure" and each and not left else None


def one_thing(world: World, fields: Fields) -> Fields | None:
    """`pays 120cr for ammo` does not say how much of it."""
    return None if fields["item"] in ("magazine", "rations") else fields


def hull_left(world: World, fields: Fields) -> Fields | None:
    ships = [
        ship for ship in world.ships() if [ship["id"]] == list(names.resolve_group(world, fields["who"]))
    ]
    lost = fields["_lost"].lstrip("-")
    return (
        {**fields, "value": str(max(0, ships[0]["hull"] - int(lost)))} if ships and lost.isdigit() else None
    )


def less(world: World, fields: Fields) -> Fields:
    return {**fields, "count": fields.get("count", "1").lstrip("+-")}


def all_held(world: World, fields: Fields) -> Fields | None:
    """`her stimpaks` are all that she has."""
    stocks = [
        sheet.get("items", {}).get(fields["item"])
        for sheet in sheets_of(world, fields.get("from_", fields["who"]))
    ]
    return {**fields, "count": str(stocks[0]["count"])} if stocks and stocks[0] else None


def only_stash(world: World, fields: Fields) -> Fields | None:
    party = world.party(names.resolve(world, fields["who"]))
    return fields if party and party["kind"] in ("stash", "ship") else None
