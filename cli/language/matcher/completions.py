"""The functions that a pattern names after `=>`.

Each completes the fields from the campaign, or returns None if the reading makes no sense there.
"""

import re
from contextlib import suppress

from cli.language.matcher.amending import LAST
from cli.language.matcher.known_names import campaign_words, weapons_called
from cli.language.matcher.matching import Fields, rolled
from cli.language.matcher.vocabulary import key_of, meanings_anywhere
from cli.language.secrecy import may_be_secret
from cli.language.verbs import ALSO_THINGS
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World
from ledger.game.core.model.character import Sheet
from ledger.game.core.model.owed import stat_of
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES, catalogue, say

_COUNTED = ("gauge", "damage", "wound_word", "field", "item", "item_word", "unit", "entries", "round")
_STAT_FOR = {
    **dict.fromkeys(("firearms", "hand_to_hand_combat", "military_training"), "combat"),
    **dict.fromkeys(("athletics", "zero_g"), "speed"),
}


def sheets_of(world: World, who: str) -> list[Sheet]:
    return list(filter(None, map(world.find, names.resolve_group(world, who))))


def kinds_of(world: World, who: str) -> set[str]:
    return {sheet["kind"] for sheet in sheets_of(world, who)}


def negated(world: World, fields: Fields) -> Fields:
    return {**fields, "amount": "-" + fields["amount"].lstrip("+-")}


def unsigned(world: World, fields: Fields) -> Fields:
    return {**fields, "amount": fields["amount"].lstrip("+-")}


def off_health(world: World, fields: Fields) -> Fields:
    """`loses 3 Health` is what is left after the armor, which must not take it off again."""
    armored = any(sheet["ap"] or sheet["dr"] for sheet in sheets_of(world, fields["who"]))
    return {**unsigned(world, fields), **({"direct": ""} if armored else {})}


def an_affliction(world: World, fields: Fields) -> Fields | None:
    """`is infected` is a Condition of the table's own, where `is hiding` is story."""
    return fields if is_a(fields["condition"], "affliction") else None


def own_condition(world: World, fields: Fields) -> Fields | None:
    """`gains the condition Marked` says itself that the word is one."""
    with suppress(Refused):
        return {**fields, "condition": terms.pick("condition", fields["condition"])}
    return {**fields, "custom": ""} if fields["_noun"] == "condition" else None


def is_a(word: str, *kinds: str) -> bool:
    return any(meaning.kind in kinds for meaning in meanings_anywhere(word))


def marked(world: World, fields: Fields) -> Fields:
    """A [+] or [-] that lasts is a Condition, called by its mark."""
    mark = fields["_mark"]
    return {**fields, mark: "", "condition": say(world.campaign.state["lang"], f"play.lasting.{mark}")}


def not_crew(world: World, fields: Fields) -> Fields | None:
    """A creature that flees leaves play. A player character who flees only runs."""
    return None if "player" in kinds_of(world, fields["who"]) else fields


def only_creatures(world: World, fields: Fields) -> Fields | None:
    """A bare number for a creature is damage: it has no Stress, and is paid nothing."""
    return fields if kinds_of(world, fields["who"]) == {"creature"} else None


def by_a_creature(world: World, fields: Fields) -> Fields | None:
    return fields if kinds_of(world, fields["_doer"]) == {"creature"} else None


def likely_stat(world: World, fields: Fields) -> Fields:
    return {**fields, "stat": _STAT_FOR.get(fields["skill"], "intellect")}


def only_crew(world: World, fields: Fields) -> Fields | None:
    return None if not_crew(world, fields) else fields


def at_the_only_foe(world: World, fields: Fields) -> Fields | None:
    """`it` and `the thing` can only be the one creature in sight."""
    foes = [
        s for s in world.sheets() if s["kind"] == "creature" and s["status"] == "active" and not s["hidden"]
    ]
    return only_crew(world, {**fields, "target": foes[0]["name"]}) if len(foes) == 1 else None


def only_a_skill(world: World, fields: Fields) -> Fields | None:
    return None if fields["skill"] in ALSO_THINGS else fields


def armed(world: World, fields: Fields) -> Fields | None:
    """The verb chooses the weapon: nobody stabs with a rifle, or shoots a crowbar."""
    verb, sheets = fields["_how"], sheets_of(world, fields["who"])
    # `le corta la hemorragia` is first aid, and no cut that bleeds.
    if fields.get("type") == "bleeding" and verb == "melee":
        return None
    # `we jump on the Magpie` is no attack.
    if sheets and not sheets_of(world, fields["target"]):
        return None
    if len(sheets) != 1 or "weapon" in fields or "damage" in fields or verb == "any":
        return fields
    sheet = sheets[0]
    if sheet["kind"] != "player":
        named = weapons_called(sheet, verb) + weapons_called(sheet, f"{verb}s")
        return {**fields, "weapon": named[0]} if named else fields
    if verb == "punch":
        return {**fields, "weapon": "unarmed"}
    fit = [
        id for id, weapon in sheet["weapons"].items() if (weapon["range"] == "adjacent") != (verb == "shoot")
    ]
    if len(fit) == 1:
        return {**fields, "weapon": fit[0]}
    # With several, the ledger asks which. With none at all, a blow is unarmed.
    return fields if fit or (verb != "shoot" and not sheet["weapons"]) else None


def carried(world: World, fields: Fields) -> Fields | None:
    """A weapon can do for the verb, as in `ana rifle crawler 27`, if it is their own."""
    sheets = sheets_of(world, fields["who"])
    return fields if len(sheets) == 1 and weapons_called(sheets[0], fields["weapon"]) else None


def against_a_creature(world: World, fields: Fields) -> Fields | None:
    """With no face and no verb, `ana rifle bo` may hand it over."""
    return carried(world, fields) if kinds_of(world, fields["target"]) == {"creature"} else None


def only_ever_set(world: World, fields: Fields) -> Fields | None:
    """`ana ap 0`. After a Stat, Stress or Wounds, a number is a face or an amount."""
    return fields if fields["field"] in ("ap", "dr", "health", "max_health", "min_stress", "hull") else None


def shifted(world: World, fields: Fields) -> Fields | None:
    """`loses 5 strength`, as the number that it leaves."""
    field, sheets = (
        terms.one_of((*terms.ROLLABLE, "min_stress", "max_health", "bleeding"), fields["field"]),
        sheets_of(world, fields["who"]),
    )
    now = dict(sheets[0]).get(field) if field and len(sheets) == 1 else None
    if not isinstance(now, int) or not fields["_by"].lstrip("+-").isdigit():
        return None
    return {**fields, "value": str(max(0, now + int(fields["_by"])))}


def bleeds(world: World, fields: Fields) -> Fields | None:
    return fields if any(sheet["bleeding"] for sheet in sheets_of(world, fields["who"])) else None


def first_bleeding(world: World, fields: Fields) -> Fields | None:
    """Of someone who bleeds already, `bleeds 2` may be more Bleeding, or the damage that it does."""
    return None if bleeds(world, fields) else fields


def has_condition(world: World, fields: Fields) -> Fields | None:
    held = (each["id"] for sheet in sheets_of(world, fields["who"]) for each in sheet["conditions"].values())
    return fields if fields["condition"] in held else None


def to_full(world: World, fields: Fields) -> Fields | None:
    """As much as the worst hurt of them lacks."""
    sheets = sheets_of(world, fields["who"])
    lacking = max(((sheet["max_health"] or 0) - (sheet["health"] or 0) for sheet in sheets), default=0)
    return {**fields, "amount": str(lacking)} if lacking else None


def one_wound(world: World, fields: Fields) -> Fields:
    count = fields.get("_count", "1").lstrip("+")
    return fields if count == "1" else {**fields, "do": "damage", "amount": f"{count} wounds"}


def plain_text(world: World, fields: Fields) -> Fields | None:
    """A text that begins or ends with `secret` may be meant as one."""
    return None if "secret" in fields or may_be_secret(fields["text"].split()) else fields


def undashed(world: World, fields: Fields) -> Fields:
    """`gm note - it is alive`."""
    return {**fields, "text": re.sub(r"^[-–—] +(?=.)", "", fields["text"])}


def ruled(world: World, fields: Fields) -> Fields | None:
    """`fails a Fear Save` is a ruling. With a face it is a roll, if that plainly gives the same outcome."""
    if "dice" not in fields:
        return rolled(world, fields)
    stat, sheets = terms.one_of(terms.ROLLABLE, fields["stat"]), sheets_of(world, fields["who"])
    target = sheets[0][stat] if stat and len(sheets) == 1 else None
    if target is None or not fields["dice"].isdigit() or fields.keys() & {"skill", "mod"}:
        return None
    if (int(fields["dice"]) % 100 < min(target, 90)) != fields["ruled"].endswith("success"):
        return None
    return rolled(world, {field: text for field, text in fields.items() if field not in ("ruled", "reason")})


def not_down(world: World, fields: Fields) -> Fields | None:
    """`is down` is said of the dead and the prone as often as of those who owe a Death Save."""
    return None if fields["value"] == "down" else fields


def beside(world: World, fields: Fields) -> Fields | None:
    mates = sheets_of(world, fields["_mate"])
    return {**fields, "place": mates[0]["name"]} if len(mates) == 1 and mates[0]["kind"] == "player" else None


def titled(world: World, fields: Fields) -> Fields | None:
    """`start session 3` numbers the session, which the ledger does itself."""
    number = world.campaign.state["session"]["number"] + 1
    return {field: text for field, text in fields.items() if (field, text) != ("title", str(number))}


def last_session(world: World, fields: Fields) -> Fields | None:
    """The latest one that has ended."""
    session = world.campaign.state["session"]
    number = session["number"] - session["open"]
    return {**fields, "session": str(number)} if number else None


def counted(world: World, fields: Fields) -> Fields | None:
    count, line = fields.get("_times") or fields.get("count", "1"), fields["line"]
    for lang in LANGUAGES:
        line = re.sub(catalogue(lang, "vocabulary")["wounds_of"], r"W:\1(\2)", line)
    return {
        **{field: text for field, text in fields.items() if field != "count"},
        "line": line,
        **({"count": count} if count != "1" else {}),
    }


def sheet_or_crew(world: World, fields: Fields) -> Fields:
    return {"do": "crew"} if fields["who"] == "all" else fields


def no_amount(world: World, fields: Fields) -> Fields | None:
    """`delete 2 stress from ana` is not about entry 2."""
    words = fields["reason"].split()[:2]
    counted = any(is_a(form, *_COUNTED) for word in words for form in (word, word.removesuffix("s")))
    plural = words[0].endswith("s") and key_of(words[0][:-1]) in campaign_words(world)
    return None if counted or plural or is_a(words[0], "out_of") else fields


def of_the_last(world: World, fields: Fields) -> Fields:
    """`that was 5 damage`. The word for what the number is goes with it, for `amending` to check."""
    return {
        **fields,
        "entry": LAST,
        "command": " ".join(filter(None, (fields["command"], fields.get("_of")))),
    }


def only_hidden(world: World, fields: Fields) -> Fields | None:
    return fields if any(sheet["hidden"] for sheet in sheets_of(world, fields["what"])) else None


def as_shots(world: World, fields: Fields) -> Fields:
    return {**fields, "shots": fields["shots"].lstrip("-")}


def only_shooting(world: World, fields: Fields) -> Fields | None:
    return fields if fields["_how"] == "shoot" else None


def of_what_is_owed(world: World, fields: Fields) -> Fields | None:
    """`they all failed` rules on the Check or Save that they owe."""
    owed = [(sheet, each) for sheet in sheets_of(world, fields["who"]) for each in sheet["owed"].values()]
    owed = [(sheet, each) for sheet, each in owed if each["kind"] in ("check", "save")]
    if len(stats := {stat_of(each["step"]) for _, each in owed}) != 1:
        return None
    who = dict.fromkeys(names.handle(world, sheet["id"], sheet["name"]) for sheet, _ in owed)
    return rolled(world, {**fields, "who": ",".join(who), "stat": stats.pop() or ""})


def proper_name(world: World, fields: Fields) -> Fields | None:
    """`call the larva Grub`, but not `call ana later`."""
    return fields if fields["name"][:1].isupper() else None
