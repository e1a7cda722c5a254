"""Readings that fit a line word for word, but rest on a guess. They are offered and never recorded at once.

Most come from a word with two roles: `more` is idle in `takes 2 more stress`, but not in `air 2 more`.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from cli.language.matcher.completions import is_a, kinds_of, sheets_of
from cli.language.matcher.matching import Fields
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.vocabulary import key_of
from cli.language.verbs import is_called, is_small, spelt
from ledger.game.core.rules import terms
from ledger.words import catalogue

_CARE = ("heal", "stabilize", "stimpak", "use")
_OF_GOODS = ("give", "buy", "pay", "charge", "debt add")
_NO_NAME = ("give", "next", "start", "mark", "unseen")
_EVENTS = ("gain", "give", "lose", "suffer", "heal", "roll", "make", "strike", "go", "pay", "buy", "find")
_HOURS = [str(hours) for hours in range(1, 13)]
_EXISTING = ("counter", "item", "held_item")
# For each kind of word, the commands in which it may be more than idle.
_SECOND_ROLES = {
    "need_word": (*_CARE, "reload", "set", "treat", "give", "ship repair"),
    "also_word": ("amend",),
    "more_word": ("amend", "set", "counter set"),
    "less": ("set", "counter set"),
    "has_now": ("pay", "stress", "damage", "wound", "give"),
    "left_with": ("pay",),
    "windfall": ("charge",),
    "incur": ("pay",),
    "part_word": ("debt pay",),
    "put_down_to": ("note",),
    "loan_word": ("pay",),
    "recall": ("sheet",),
    "unseen": ("counter set",),
}


def is_guess(line: Sentence, fields: Fields) -> bool:
    if any(fields["do"] in _SECOND_ROLES[kind] for kind in line.kinds & _SECOND_ROLES.keys()):
        return True
    return any(doubt(line, fields) for doubt in _DOUBTS)


def _is_several(fields: Fields) -> bool:
    return fields.get("who") == "all" or "," in fields.get("who", "")


def _counts_wounds_left(line: Sentence, fields: Fields) -> bool:
    """`1 Wound left`, since a sheet counts those taken."""
    return "remains" in line.kinds and fields.get("field") == "wounds"


def _lacks_a_unit(line: Sentence, fields: Fields) -> bool:
    """`Ana takes 2` may be Stress, and `takes a bullet` does not say how much."""
    if fields["do"] != "damage" or line.kinds & {"damage", "health", "megadamage", "less_health"}:
        return False
    if fields["amount"] == "1" and "1" not in line.words:
        return True
    bare = fields["amount"].isdigit() and not fields.keys() & {"type", "_source", "direct", "anti_armor"}
    takes = set(line.places_after("gain")) & set(line.places_after("suffer"))
    return bare and bool(takes) and kinds_of(line.world, fields["who"]) != {"creature"}


def may_count_hours(line: Sentence, fields: Fields) -> bool:
    """`Ana rests 8`."""
    timed = (at for at, word in enumerate(line.typed[:-1]) if spelt("lead").get(word.lower()) == "timed")
    return "dice" in fields and any(line.lower[at + 1] in _HOURS for at in timed)


def _takes_a_number_for_a_name(line: Sentence, fields: Fields) -> bool:
    """`los otros tres` and `tres ganan`, when someone is called Tres."""
    plural = catalogue(line.lang, "vocabulary")["plural_verb"]
    for at in (at for at in range(len(line.words)) if line.of(at, "number") and line.of(at, "name")):
        verb = next((line.lower[n] for n in range(at + 1, len(line.words)) if not line.of(n, "filler")), "")
        listed = at and (line.of(at - 1, "and") or line.typed[at - 1].endswith(","))
        if (at and line.of(at - 1, "article", "more_word")) or (not listed and re.search(plural, verb)):
            return True
    return False


def _resembles_what_exists(line: Sentence, fields: Fields) -> bool:
    """A new counter or item may be an old one, mistyped or in the other language."""
    new = fields.get("name" if fields["do"] == "counter set" else "item", "")
    if not new or any(meaning.kind in _EXISTING for meaning in line.meanings(key_of(new))):
        return False
    if fields["do"] == "counter set" and "similar_counter" in line.kinds:
        return True
    return _is_a_slip_for(line, new, *_EXISTING)


def _is_a_slip_for(line: Sentence, text: str, *kinds: str) -> bool:
    from cli.language.matcher.typos import nearest

    return any(meaning.kind in kinds for meaning in line.meanings(nearest(line, key_of(text))))


def _takes_a_total_for_a_change(line: Sentence, fields: Fields) -> bool:
    """`still owes 2kcr`, `now has 3 stimpaks`, `lleva 9 de estrés` and `sanity now 25`."""
    if fields["do"] == "debt add" and "at_present" in line.kinds:
        owed = (to for sheet in sheets_of(line.world, fields["who"]) for to in sheet.get("debts", ()))
        return key_of(fields["to"]) in map(key_of, owed)
    if fields["do"] in ("check", "save"):
        return any("".join(line.lower[at : at + 1]).isdigit() for at in line.places_after("so_now", "under"))
    if (
        fields["do"] == "stress"
        and fields["amount"].isdigit()
        and line.kinds.isdisjoint(("gain", "rise", "give"))
    ):
        return "at_present" in line.kinds
    return fields["do"] in ("stress", "damage", "wound") and bool(line.of(line.subject_end(), "carries"))


def _loses_a_count(line: Sentence, fields: Fields) -> bool:
    """`drops both stimpaks`, and `gives Bo her stimpaks`."""
    of_items = fields["do"] in ("stimpak", "use", "drop", "give", "sell", "buy")
    several = line.kinds & {"both", "plural"}
    return of_items and bool(several) and not _is_several(fields) and not fields.keys() & {"count", "all"}


def _gives_each_what_all_share(line: Sentence, fields: Fields) -> bool:
    """`the crew finds 500cr`, and `pay everyone 6kcr in total`."""
    if fields["do"] not in _OF_GOODS or not _is_several(fields) or "_how" in fields or "each" in line.kinds:
        return False
    # Wages are each one's own.
    subject = range(line.subject_end())
    together = any(line.of(at, "collective") for at in subject) and "earn" not in line.kinds
    return together or shares_a_sum(line, fields) or ("discover" in line.kinds and bool(subject))


def shares_a_sum(line: Sentence, fields: Fields) -> bool:
    """Whether the line says that several share what the reading gives to each."""
    said = line.kinds & {"total_word", "share"} and "each" not in line.kinds
    return bool(said) and _is_several(fields) and "_how" not in fields


def harms_the_attacker(line: Sentence, fields: Fields) -> bool:
    """`The Crawler does 10 damage` and `bites for 10`, unlike `Crawler hit for 10`."""
    end = line.subject_end()
    if not end or fields["do"] not in ("damage", "wound", "heal", "stress", "set", "pay", "charge"):
        return False
    ending = catalogue(line.lang, "vocabulary")["active"]
    active = line.of(end, "hit", "strike") and re.search(ending, line.lower[end])
    attacks = line.of(end, "deal") or (active and not line.of(end, "wound_word", "damage", "ammo"))
    return bool(attacks) and " ".join(line.words[:end]).endswith(fields["who"])


def _takes_all_for_those_in_a_place(line: Sentence, fields: Fields) -> bool:
    """`a Fear Save for everyone on the bridge`."""
    return "note" in fields and any(line.is_link(at, "in", "on") for at in line.places_after("everyone"))


def _does_it_to_the_doer(line: Sentence, fields: Fields) -> bool:
    """`Ana le cura 5` heals someone else, and `Ana, te pagan 500cr` is not paid by her."""
    end = line.subject_end()
    if not end or fields.get("who") != " ".join(line.words[:end]) or fields.keys() & {"on", "from_"}:
        return False
    if fields["do"] in ("pay", "charge"):
        return bool(line.of(end, "to_us"))
    return fields["do"] in (*_CARE, "stress", "damage", "set") and bool(line.of(end, "to_them"))


def _turns_harm_around(line: Sentence, fields: Fields) -> bool:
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


def _mistakes_money(line: Sentence, fields: Fields) -> bool:
    """`le deben 500cr` is no payment, and `le compra a Bo` may be from Bo."""
    # `le debe una` is a favour.
    if fields["do"] == "debt add":
        return fields["amount"] == "1" and "one" in line.kinds
    if fields["do"] == "buy":
        return fields.keys() >= {"from_", "price"} and "to_them" in line.kinds
    return fields["do"] == "pay" and "owe" in line.kinds and line.kinds.isdisjoint(("pay", "repay", "earn"))


def _mistakes_a_fight(line: Sentence, fields: Fields) -> bool:
    """`rushes to Bo` is no attack on one of the crew, and `tosses a grenade` does not only drop it."""
    # In `claws Bo 2d10 = 12`, the number is the damage and no Combat Check.
    if fields["do"] == "attack" and "d" in fields.get("damage", "") and "dice" in fields:
        return True
    if fields["do"] == "attack" and "approach" in line.kinds:
        return kinds_of(line.world, fields["who"]) == kinds_of(line.world, fields["target"]) == {"player"}
    is_weapon = fields["do"] == "drop" and line.kinds & {"weapon", "held_weapon"}
    return (
        bool(is_weapon)
        and "throw" in line.kinds
        and line.kinds.isdisjoint(("particle", "setting", "the_item"))
    )


def _moves_the_player(line: Sentence, fields: Fields) -> bool:
    """`Sam is in the kitchen` is said of the player, as likely as of their character."""
    if fields["do"] != "move" or line.kinds & {"do_move", "send", "ship"} or "_mate" in fields:
        return False
    crew = line.world.crew()
    players = {key_of(word) for sheet in crew for word in (sheet["player"] or "").split()}
    characters = {key_of(word) for sheet in crew for word in sheet["name"].split()}
    return not (players - characters).isdisjoint(map(key_of, fields["who"].split(",")))


def _new_name(fields: Fields) -> list[str]:
    """The words of the name that a phrase gives to a character or a player."""
    if fields["do"] == "rename" and "_named" not in fields:
        return fields["name"].split()
    return fields["value"].split() if fields.get("field") == "player" else []


def _takes_story_for_a_name(line: Sentence, fields: Fields) -> bool:
    """`Ana's player is late` and `Ana is called away` give nobody a new name."""
    name = _new_name(fields)
    return "".join(name).islower() and bool(name[1:] or line.kinds & {"be", "called"})


def swallows_a_clause(line: Sentence, fields: Fields) -> bool:
    """In `move Ana to the bridge and give her 1 Stress`, the place ends before `and`."""
    name = _new_name(fields)
    if len(name) > 2 and any(word.islower() and not is_small(word) for word in name):
        return True
    texts = (fields.get(field, "").split() for field in ("place", "title", "name", "to", "as_"))
    subjects = (first for words in texts for first, verb in pairwise(words) if _is_an_event(verb))
    return any(is_a(word, "and", "everyone") or is_called(line.world, word) for word in subjects)


def _is_an_event(word: str) -> bool:
    return word.islower() and is_a(word, *_EVENTS)


def _takes_a_number_for_a_face(line: Sentence, fields: Fields) -> bool:
    """In `Ana fire 2`, nothing is rolled for a Condition."""
    return fields["do"] == "condition add" and "dice" in fields and "for_" not in fields


def _takes_a_slip_for_a_remark(line: Sentence, fields: Fields) -> bool:
    """`spends 2 of fule` is no payment."""
    bare = fields["do"] == "charge" and "note" in fields and "money" not in line.kinds
    return bare and _is_a_slip_for(line, fields["note"], "fuel", "counter", "supply", "ammo")


def _lacks_a_name(line: Sentence, fields: Fields) -> bool:
    """`counter set 5` and `npc add hidden C:55 I:40 W:2` make nothing called “set” or “hidden”."""
    if fields["do"] not in ("counter set", "npc add", "character add", "character roll"):
        return False
    return all(
        word.isdigit() or (word.islower() and is_a(word, *_NO_NAME)) for word in fields["name"].split()
    )


_DOUBTS: tuple[Callable[[Sentence, Fields], bool], ...] = (
    _counts_wounds_left,
    _lacks_a_unit,
    _takes_a_number_for_a_name,
    _resembles_what_exists,
    _takes_a_total_for_a_change,
    _loses_a_count,
    _gives_each_what_all_share,
    _takes_all_for_those_in_a_place,
    _does_it_to_the_doer,
    _turns_harm_around,
    _mistakes_money,
    _mistakes_a_fight,
    _moves_the_player,
    _takes_story_for_a_name,
    swallows_a_clause,
    _takes_a_number_for_a_face,
    _takes_a_slip_for_a_remark,
    _lacks_a_name,
)
