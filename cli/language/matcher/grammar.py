"""The patterns that a command's fields give it, and the full command for a reading."""

from contextlib import suppress
from functools import cache

from cli.language.matcher.known_names import sheets_of, weapons_called
from cli.language.matcher.matching import Fields, Pattern
from cli.language.signatures import value_type
from cli.language.verbs import PERSONAL, verb_kind
from ledger import Refused
from ledger.engine.fields import Holds
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.words import say
from projections.telling.command_lines import flag_of

# The tokens that can stand for an argument of each type. `word`, `words` and `rest` are the short form's.
_TOKENS = {
    "who": "name|word@-,to,of,for",
    "name": "word|title",
    "counter": "counter|word",
    "place": "rest_place|place|known_place@-,to",
    "text": "rest|text",
    "item": "item|the_item|held_item|detailed_item|word",
    "number": "number|plus|minus",
    "entry": "entry",
    "amount": "number|dice|plus|minus|word@-,by,for,of",
    "sum": "money|number|grouped|word@-,for,of",
    "duration": "duration|word|words@-,for",
}


@cache
def generated(command: str) -> list[Pattern]:
    """`verb ARGUMENTS`, and `WHO verb ARGUMENTS` for a command that can follow a name."""
    kind = value_type(command)
    slots = {
        field: f"{field}={_tokens(kind.fields[field].holds)}" + "?" * hasattr(kind, field)
        for field in kind.positional
    }
    orders = [[verb_kind(command), *slots.values()]]
    if command in PERSONAL:
        slots.pop("who", None)
        orders.append(["who=name|word", verb_kind(command), *slots.values()])
    after = "rolled" if command in ("check", "save") else "plain_text"
    return [Pattern(f"{command}: {' > '.join(order)} => _named= {after}") for order in orders]


def _tokens(holds: Holds) -> str:
    if holds.kind != "term":
        return _TOKENS.get(holds.kind, "word")
    kinds = sorted(holds.term_kinds)
    also = {"field": ["stat"], "condition": ["held_condition", "words", *["hazard"] * bool(holds.added)]}
    return "|".join(["word", *(kind for each in kinds for kind in (each, *also.get(each, ())))])


def written_out(world: World, fields: Fields) -> list[str]:
    """The full command for a reading, or nothing if the command has no place for one of its fields."""
    command = fields["do"]
    kind = value_type(command)
    given = {field: text for field, text in fields.items() if field != "do" and not field.startswith("_")}
    if given.keys() - kind.fields.keys():
        return []
    if given.get("reason") == "":
        # The line itself is not used as the reason, because it may name something hidden.
        given["reason"] = say(world.campaign.state["lang"], "play.said")
    if word := "who" in given and given.get("weapon"):
        # The one that they carry, if the word is enough for it.
        with suppress(Refused):
            carried = {id for sheet in sheets_of(world, given["who"]) for id in weapons_called(sheet, word)}
            given["weapon"] = carried.pop() if len(carried) == 1 else terms.known("weapon", word) or word
    words = [*command.split(), *(given.pop(field) for field in kind.positional if field in given)]
    for field, text in sorted(given.items()):
        if (field, text) != ("count", "1"):
            words += [flag_of(field)] if kind.fields[field].is_flag else [flag_of(field), text]
    return words
