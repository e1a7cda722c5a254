"""Whether a command's arguments are what their fields' types ask for."""

import re

from cli.language.verbs import ROLLED, is_called, spelt
from ledger import Refused
from ledger.engine import names
from ledger.engine.fields import Holds
from ledger.engine.value import Value
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import parse_duration
from ledger.game.gear.trade import Give
from ledger.words import comparable

_QUANTITY = r"(?i)[+-]?d?[0-9%][^=]*"
_SUM = r"(?i)[+0-9][0-9.,dx]*(?:[kmb]?cr|k)?"
_FREE = ("who", "name", "item", "place", "counter")


def _arguments(value: Value) -> list[tuple[Holds, str]]:
    fields = dict.fromkeys((*value.positional, "who"))
    return [(value.fields[f].holds, str(vars(value)[f])) for f in fields if f in vars(value)]


def are_well_typed(world: World, value: Value) -> bool:
    """If so, the line means this command, even when the rules refuse it."""
    try:
        return all(_is_well_typed(world, *argument) for argument in _arguments(value))
    except Refused:
        return False


def _is_well_typed(world: World, holds: Holds, text: str) -> bool:
    match holds.kind:
        case "who":
            return names.is_everyone(text) or bool(names.resolve_group(world, text))
        case "amount" | "sum":
            # `5hp` is a number and a word, which the phrases take apart.
            glued = holds.kind == "amount" and re.fullmatch(r"[+-]?[0-9]+[^\W\d]{2,}", text)
            return bool(re.fullmatch(_QUANTITY, text)) and not glued
        case "duration":
            return bool(parse_duration(text))
        case "term":
            id = next(filter(None, (terms.known(kind, text) for kind in holds.term_kinds)), None)
            return bool(id) and (holds.term_kinds != {"field"} or id in ROLLED)
    return True


def abbreviates_a_name(world: World, value: Value) -> bool:
    """One or two letters may begin somebody's name by chance, as the `c` of a dice bot's `!c speed` does."""
    typed = (part for holds, text in _arguments(value) if holds.kind == "who" for part in text.split(","))
    short = [part for part in map(comparable, typed) if 0 < len(part) < 3 and not is_called(world, part)]
    words = (word for party in world.parties() for word in comparable(party["name"]).split())
    return any(word.startswith(tuple(short)) for word in words)


def look_like_a_phrase(world: World, value: Value) -> bool:
    """The `a` of `buy a revolver` is not the start of Ana, and in `give ana 500cr` the sum is no item."""
    arguments = _arguments(value)
    for place, (holds, text) in enumerate(arguments):
        # The arrow in `attack ana <- crawler` changes who attacks, so it cannot be passed over.
        if holds.kind == "who" and re.search("<[-=]|←", text):
            return True
        if holds.kind not in _FREE or is_called(world, text):
            continue
        # As the first argument, `an` may well be short for Ana.
        before_a_noun = place or any(later.kind == "item" for later, _ in arguments[1:])
        is_small = text in spelt("lead") and (holds.kind != "who" or before_a_noun)
        if is_small or text.endswith("?" if holds.kind == "who" else ("?", ",")):
            return True
        no_item = isinstance(value, Give) and _is_no_item(text.lstrip("+-0123456789"))
        if holds.kind == "item" and (re.fullmatch(_SUM, text) or no_item):
            return True
    return False


def _is_no_item(text: str) -> bool:
    """`give ana nightmares` gives a Condition, and `give ana stress` a number. `explosives` are things."""
    known = {terms.known(kind, text) for kind in ("condition", "skill", "field", "treatment")}
    things = {None, "explosives", "firearms", "computers", "art", "industrial_equipment"}
    return bool(known - things or terms.plain(text) in spelt("word")) and not terms.known("belonging", text)
