"""The functions that a pattern names after `=>`.

Each completes the fields from the campaign, or returns None if the reading makes no sense there.
"""

import re
from contextlib import suppress

from cli.language.matcher.known_names import sheets_of, the_ship, weapons_called, words_for
from cli.language.matcher.matching import Fields, without
from cli.language.matcher.vocabulary import key_of, meanings_anywhere
from cli.language.secrecy import may_be_secret
from cli.language.verbs import ROLLED
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World
from ledger.game.core.model.owed import stat_of
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES, catalogue, say, term

_SHIFTING = (*terms.ROLLABLE, "min_stress", "max_health", "bleeding", "hull")


def _figure(world: World, who: str, field: str) -> int | None:
    """A number on the sheet of one character or ship."""
    party, *others = map(world.party, names.resolve_group(world, who))
    figure = dict(party or {}).get(field)
    return figure if isinstance(figure, int) and not others else None


def rolled(world: World, fields: Fields) -> Fields:
    """The Stat decides between a Check and a Save, whichever the line called it."""
    if (stat := terms.known("field", fields["stat"]) or fields["stat"]) not in ("panic", "rest"):
        return {**fields, "do": ROLLED.get(stat, "check")}
    return {**without(fields, "stat"), "do": stat}


def off_health(world: World, fields: Fields) -> Fields:
    """`loses 3 Health` is what is left after the armor, which must not take it off again."""
    armored = any(sheet["ap"] or sheet["dr"] for sheet in sheets_of(world, fields["who"]))
    return {**fields, "amount": fields["amount"].lstrip("+-"), **({"direct": ""} if armored else {})}


def own_condition(world: World, fields: Fields) -> Fields:
    with suppress(Refused):
        return {**fields, "condition": terms.pick("condition", fields["condition"])}
    return {**fields, "custom": ""}


def marked(world: World, fields: Fields) -> Fields:
    """A [+] or [-] that lasts is a Condition, called by its mark."""
    mark = fields["_mark"]
    return {**fields, mark: "", "condition": say(world.campaign.state["lang"], f"play.lasting.{mark}")}


def at_the_only_foe(world: World, fields: Fields) -> Fields | None:
    """`it` and `the thing` can only be the one creature in sight."""
    seen = (sheet for sheet in world.sheets() if sheet["status"] == "active" and not sheet["hidden"])
    foes = [sheet for sheet in seen if sheet["kind"] == "creature"]
    return {**fields, "target": foes[0]["name"]} if len(foes) == 1 else None


def armed(world: World, fields: Fields) -> Fields | None:
    """The verb chooses the weapon: nobody stabs with a rifle. With no verb, the weapon must be their own."""
    verb, sheets = fields.get("_how"), sheets_of(world, fields["who"])
    if verb is None:
        return fields if len(sheets) == 1 and weapons_called(sheets[0], fields["weapon"]) else None
    if len(sheets) != 1 or "weapon" in fields or "damage" in fields or verb == "any":
        return fields
    [sheet] = sheets
    if sheet["kind"] != "player":
        named = weapons_called(sheet, verb) + weapons_called(sheet, f"{verb}s")
        return {**fields, "weapon": named[0]} if named else fields
    fit = [id for id, held in sheet["weapons"].items() if (held["range"] == "adjacent") != (verb == "shoot")]
    if verb == "punch" or len(fit) == 1:
        return {**fields, "weapon": "unarmed" if verb == "punch" else fit[0]}
    # With several, the ledger asks which. With none at all, a blow is unarmed.
    return fields if fit or (verb != "shoot" and not sheet["weapons"]) else None


def shifted(world: World, fields: Fields) -> Fields | None:
    """`loses 5 strength`, as the number that it leaves."""
    now = _figure(world, fields["who"], fields["field"])
    if now is None or fields["field"] not in _SHIFTING or not fields["_by"].lstrip("+-").isdigit():
        return None
    return {**fields, "value": str(max(0, now + int(fields["_by"]))), "reason": ""}


def to_full(world: World, fields: Fields) -> Fields | None:
    """As much as the worst hurt of them lacks."""
    lacking = [(s["max_health"] or 0) - (s["health"] or 0) for s in sheets_of(world, fields["who"])]
    return {**fields, "amount": str(max(lacking))} if any(lacking) else None


def one_wound(world: World, fields: Fields) -> Fields:
    count = fields.get("_count", "1").lstrip("+")
    return fields if count == "1" else {**fields, "do": "damage", "amount": f"{count} wounds"}


def plain_text(world: World, fields: Fields) -> Fields | None:
    """A text that begins or ends with `secret` may be meant as one."""
    texts = (fields.get(field, "").split() for field in ("text", "title", "place", "reason"))
    return None if any(map(may_be_secret, texts)) else fields


def ruled(world: World, fields: Fields) -> Fields | None:
    """`fails a Fear Save` is a ruling. With a face it is a roll, if that plainly gives the same outcome."""
    if "dice" not in fields:
        return rolled(world, {**fields, "reason": ""})
    target = _figure(world, fields["who"], fields["stat"])
    if target is None or not fields["dice"].isdigit() or fields.keys() & {"skill", "mod"}:
        return None
    agrees = (int(fields["dice"]) % 100 < min(target, 90)) == fields["ruled"].endswith("success")
    return rolled(world, without(fields, "ruled")) if agrees else None


def of_what_is_owed(world: World, fields: Fields) -> Fields | None:
    """`they all failed` rules on the Check or Save that they owe."""
    owed = [(sheet, each) for sheet in sheets_of(world, fields["who"]) for each in sheet["owed"].values()]
    owed = [(sheet, each) for sheet, each in owed if each["kind"] in ("check", "save")]
    if len(stats := {stat_of(each["step"]) for _, each in owed}) != 1:
        return None
    who = dict.fromkeys(names.handle(world, sheet["id"], sheet["name"]) for sheet, _ in owed)
    return rolled(world, {**fields, "who": ",".join(who), "stat": stats.pop() or ""})


def in_full(world: World, fields: Fields) -> Fields | None:
    """As a place, a ship or a companion needs its whole name."""
    place, *others = map(world.name_of, names.resolve_group(world, fields["place"]))
    return {**fields, "place": place} if place and not others else None


def titled(world: World, fields: Fields) -> Fields:
    """`start session 3` numbers the session, which the ledger does itself."""
    numbered = fields.get("title") == str(world.campaign.state["session"]["number"] + 1)
    return without(fields, "title") if numbered else fields


def last_session(world: World, fields: Fields) -> Fields | None:
    """The latest one that has ended."""
    session = world.campaign.state["session"]
    number = session["number"] - session["open"]
    return {**fields, "session": str(number)} if number else None


def wounds_in_figures(world: World, fields: Fields) -> Fields:
    """`two wounds of 15` in a stat line, as `W:2(15)`."""

    def figures(found: re.Match[str]) -> str:
        spelt = (value or "1" for kind, value in meanings_anywhere(found[1]) if kind in ("number", "one"))
        return f" W:{next(spelt, found[1])}" + (f"({found[2]})" if found[2] else "")

    line = fields["line"]
    for lang in LANGUAGES:
        line = re.sub(catalogue(lang, "vocabulary")["wounds_of"], figures, line)
    return {**fields, "line": line}


def nobody_has(world: World, fields: Fields) -> Fields | None:
    """`takes the rifle` must not make a second one while somebody holds the first."""
    held = [id for party in world.parties() for id, stock in party.get("items", {}).items() if stock["count"]]
    held += [id for sheet in world.sheets() for id in sheet["weapons"]]
    return None if any(key_of(fields["item"]) in words_for(*terms.item_term(id)) for id in held) else fields


def as_stimpak(world: World, fields: Fields) -> Fields:
    own = fields["item"] == "stimpak" and "on" not in fields
    return {**without(fields, "item"), "do": "stimpak"} if own else fields


def in_packs(world: World, fields: Fields) -> Fields | None:
    """The line counts what is in the packs, and `buy` counts packs."""
    pack, count = world.rules["items"].get(fields["item"], {}).get("pack", 1), int(fields.get("count", "1"))
    if pack == 1 or count == 1:
        return fields
    if count % pack:
        raise Refused("play.in_packs", item=terms.item_term(fields["item"]), pack=pack)
    return None if "_each" in fields else {**fields, "count": str(count // pack)}


def called_by_job(world: World, fields: Fields) -> Fields:
    return {**fields, "name": term(world.campaign.state["lang"], "job", fields["job"]).title()}


def or_the_ship(world: World, fields: Fields) -> Fields | None:
    return {**fields, "who": who} if (who := fields.get("who") or the_ship(world)) else None
