"""Readings that fit a line word for word, and still are not what it says.

A word that is idle in most lines rules some readings out: `3 more` is no total, and `needs first aid` is not
first aid. A line with no reading left is refused.
"""

from collections.abc import Callable

from cli.language.phrases.finishing import is_a, kinds_of, sheets_of
from cli.language.phrases.matching import Fields
from cli.language.phrases.tokens import Line
from cli.language.phrases.vocabulary import key_of
from ledger.game.core.rules import terms

_CARE = ("heal", "stabilize", "stimpak", "use")
_OF_GOODS = ("give", "buy", "pay", "charge", "debt add")
_NO_NAME = ("give", "next", "start", "mark", "unseen")
# The commands that a line with a word of each kind cannot be.
_RULED_OUT = {
    "need_word": (*_CARE, "reload", "set", "treat", "give", "ship repair"),
    "also_word": ("amend",),
    "more_word": ("amend",),
    "total_word": ("stress",),
    "has_now": ("pay", "stress", "damage", "wound"),
    "left_with": ("pay",),
    "repaid": ("charge",),
    "incur": ("pay",),
    "idiom": ("damage",),
    "put_down_to": ("note",),
}


def keeps_the_sense(line: Line, fields: Fields) -> bool:
    if any(fields["do"] in _RULED_OUT[kind] for kind in line.kinds & _RULED_OUT.keys()):
        return False
    return not any(doubt(line, fields) for doubt in _DOUBTS)


def _is_several(fields: Fields) -> bool:
    return fields.get("who") == "all" or "," in fields.get("who", "")


def _tells_a_secret(line: Line, fields: Fields) -> bool:
    """`for my eyes only`, and `a secret countdown`."""
    counter = fields["do"] == "counter set" and "unseen" in line.kinds
    return (line.hushed or counter) and not fields.keys() & {"secret", "hidden"}


def _takes_a_change_for_a_total(line: Line, fields: Fields) -> bool:
    """`air 2 more`, and `1 Wound left`, since a sheet counts those taken."""
    if fields["do"] not in ("set", "counter set") or "_by" in fields or not fields["value"].isdigit():
        return False
    return bool(line.kinds & {"more_word", "less"}) or (
        "remains" in line.kinds and fields.get("field") == "wounds"
    )


def _takes_a_total_for_a_change(line: Line, fields: Fields) -> bool:
    """`still owes 2kcr`, `now has 3 stimpaks`, `lleva 9 de estrés` and `sanity now 25`."""
    if fields["do"] == "debt add" and "at_present" in line.kinds:
        owed = (to for sheet in sheets_of(line.world, fields["who"]) for to in sheet.get("debts", ()))
        return key_of(fields["to"]) in map(key_of, owed)
    if fields["do"] in ("check", "save"):
        return any("".join(line.lower[at : at + 1]).isdigit() for at in line.places_after("so_now", "under"))
    if fields["do"] in ("stress", "damage", "wound"):
        return bool(line.of(line.subject_end(), "carries"))
    return fields["do"] == "give" and "has_now" in line.kinds and fields.get("count", "1") != "1"


def _takes_a_part_for_the_whole(line: Line, fields: Fields) -> bool:
    """`pays a bit of his debt`."""
    return fields["do"] == "debt pay" and fields["amount"] == "all" and "part_word" in line.kinds


def _loses_a_count(line: Line, fields: Fields) -> bool:
    """`drops both stimpaks`."""
    of_items = fields["do"] in ("stimpak", "use", "drop", "give", "sell", "buy")
    return of_items and "both" in line.kinds and not _is_several(fields) and "count" not in fields


def _gives_each_what_all_share(line: Line, fields: Fields) -> bool:
    """`the crew finds 500cr`, and `pay everyone 6kcr in total`."""
    if fields["do"] not in _OF_GOODS or not _is_several(fields) or "_how" in fields or "each" in line.kinds:
        return False
    # Wages are each one's own.
    subject = range(line.subject_end())
    together = any(line.of(at, "collective") for at in subject) and "earn" not in line.kinds
    return together or "total_word" in line.kinds or ("discover" in line.kinds and bool(subject))


def _takes_all_for_those_in_a_place(line: Line, fields: Fields) -> bool:
    """`a Fear Save for everyone on the bridge`."""
    return "note" in fields and any(line.is_link(at, "in", "on") for at in line.places_after("everyone"))


def _does_it_to_the_doer(line: Line, fields: Fields) -> bool:
    """`Ana le cura 5` heals someone else, and `Ana, te pagan 500cr` is not paid by her."""
    end = line.subject_end()
    if not end or fields.get("who") != " ".join(line.words[:end]) or fields.keys() & {"on", "from_"}:
        return False
    if fields["do"] in ("pay", "charge"):
        return bool(line.of(end, "to_us"))
    return fields["do"] in (*_CARE, "stress", "damage", "set") and bool(line.of(end, "to_them"))


def _turns_harm_around(line: Line, fields: Fields) -> bool:
    """`takes 2 Stress off Bo`, `takes 8 damage for Bo`, `takes 5 Sanity` and `knock a Wound off it`."""
    if fields["do"] in ("stress", "damage", "wound"):
        taken_off = "off_word" in line.kinds and fields.keys() & {"_source", "note"}
        from_care = fields.keys() & {"_source", "note"} and line.kinds >= {"health", "gain"}
        shields = "_doer" in fields and line.of(line.subject_end(), "suffer")
        return bool(taken_off or shields or (from_care and "damage" not in line.kinds))
    if fields["do"] == "heal":
        return (
            "wounds" in fields
            and "remove" in line.kinds
            and "creature" in kinds_of(line.world, fields["who"])
        )
    return fields.get("_by", "").isdigit() and "suffer" in line.kinds and fields["field"] in terms.ROLLABLE


def _mistakes_money(line: Line, fields: Fields) -> bool:
    """`Ana recibe 500` is no damage, `le deben 500cr` no payment, and `le compra a Bo` may be from Bo."""
    if fields["do"] == "damage":
        return fields["amount"].isdigit() and int(fields["amount"]) >= 100 and "damage" not in line.kinds
    # `Ana reward 500cr` is hers to have, though the word is a verb of paying too.
    if fields["do"] == "charge":
        return bool(line.of(line.subject_end(), "windfall"))
    # `le debe una` is a favour.
    if fields["do"] == "debt add":
        return fields["amount"] == "1" and "one" in line.kinds
    if fields["do"] == "buy":
        return fields.keys() >= {"from_", "price"} and "to_them" in line.kinds
    return fields["do"] == "pay" and "owe" in line.kinds and line.kinds.isdisjoint(("pay", "repay", "earn"))


def _mistakes_a_fight(line: Line, fields: Fields) -> bool:
    """`rushes to Bo` is no attack on one of the crew, and `tosses a grenade` does not only drop it."""
    if fields["do"] == "attack" and "approach" in line.kinds:
        return kinds_of(line.world, fields["who"]) == kinds_of(line.world, fields["target"]) == {"player"}
    is_weapon = fields["do"] == "drop" and line.kinds & {"weapon", "held_weapon"}
    return (
        bool(is_weapon)
        and "throw" in line.kinds
        and line.kinds.isdisjoint(("particle", "setting", "the_item"))
    )


def _counts_an_article(line: Line, fields: Fields) -> bool:
    """`recibe un disparo` and `takes a bullet` do not say how much."""
    unsaid = fields.get("amount") == "1" and "1" not in line.words and "one" in line.kinds
    return unsaid and fields["do"] == "damage" and line.kinds.isdisjoint(("damage", "health"))


def _moves_the_player(line: Line, fields: Fields) -> bool:
    """`Sam is in the kitchen` is said of the player, as likely as of their character."""
    if fields["do"] != "move" or line.kinds & {"do_move", "send", "ship"} or "_mate" in fields:
        return False
    crew = line.world.crew()
    players = {key_of(word) for sheet in crew for word in (sheet["player"] or "").split()}
    characters = {key_of(word) for sheet in crew for word in sheet["name"].split()}
    return not (players - characters).isdisjoint(map(key_of, fields["who"].split(",")))


def _answers_no_wound(line: Line, fields: Fields) -> bool:
    """`Ana 7 blunt` is a face and a type only while she owes a Wound."""
    if fields["do"] != "settle" or not fields.keys() >= {"who", "type"}:
        return False
    owed = (each for sheet in sheets_of(line.world, fields["who"]) for each in sheet["owed"].values())
    return not any(each["kind"] == "wound" for each in owed)


def _lacks_a_name(line: Line, fields: Fields) -> bool:
    """`counter set 5` and `npc add hidden C:55 I:40 W:2` make nothing called “set” or “hidden”."""
    if fields["do"] not in ("counter set", "npc add", "character add", "character roll"):
        return False
    return all(
        word.isdigit() or (word.islower() and is_a(word, *_NO_NAME)) for word in fields["name"].split()
    )


_DOUBTS: tuple[Callable[[Line, Fields], bool], ...] = (
    _tells_a_secret,
    _takes_a_change_for_a_total,
    _takes_a_total_for_a_change,
    _takes_a_part_for_the_whole,
    _loses_a_count,
    _gives_each_what_all_share,
    _takes_all_for_those_in_a_place,
    _does_it_to_the_doer,
    _turns_harm_around,
    _mistakes_money,
    _mistakes_a_fight,
    _counts_an_article,
    _moves_the_player,
    _answers_no_wound,
    _lacks_a_name,
)
