"""Fitting a line's tokens to a pattern.

A pattern is a line in `ledger/words/patterns/`, such as `stress: WHO > lose AMOUNT stress => NEGATED`.
It has the command, its slots, and after `=>` any `conditions`, `completions` and fields that it implies. In
those, `{amount}` is what a slot took, without its sign, or 1. A pattern that begins with `?` is only ever
offered. Words in capitals are from `shared.txt`, and each language's words are in its `vocabulary.json`.

- `field=kind` takes a token of that kind for a field of the command. A bare `kind` takes a word and keeps
  nothing, and a field that begins with `_` is read but not recorded. `a|b` is either kind. A final `?`
  makes the slot optional.
- `@to,for` are the prepositions that may come before it, with `-` for none. By default a field has none,
  and a bare word may have `of`.
- Slots may come in any order, except that all before a `>` come before all after it. Those after `;` may
  come anywhere.

The command's options, such as [+], a skill or the faces, need no slots: every pattern takes them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache, cached_property
from typing import NamedTuple

from cli.language.signatures import value_type
from cli.language.verbs import ROLLED
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.words.pattern_files import expanded

# The text for each field of a command, with its name under `do`. A flag's is empty.
Fields = dict[str, str]


class Token(NamedTuple):
    """One thing that some words could mean."""

    kind: str
    value: str
    # The place of the next word.
    end: int
    # What the preposition before it can mean, or "-" if there is none.
    links: frozenset[str] = frozenset("-")
    # Free text has a cost, so that a reading that understands the words wins.
    cost: int = 0


class Tokens(NamedTuple):
    """A line's tokens by the place where they begin, their kinds, and the places where the line may end."""

    at: list[list[Token]]
    kinds: set[str]
    ends: set[int]
    # Whether the options must follow the command's arguments.
    options_last: bool = False


_SLOT = re.compile(r"(?:(\w+)=)?([\w|]+)(?:@([\w,-]+))?(\?)?")
_MODIFIERS = {
    "skill": "skill@-,with,plus,and",
    "weapon": "weapon|held_weapon@-,with",
    "type": "wound@-,of,by,from,with",
    "range": "range|metres@-,at,to,from,on",
    "cover": "cover@-,with,on,behind",
    "mod": "plus|minus@with,at",
    "class_": "class@-,as",
    "port": "port@at,on,to,of",
    "every": "duration|rounds@every",
    "for_": "duration|rounds@-,for",
}
_WITH_A_CAUSE = ("stress", "damage", "wound", "pay", "charge", "check", "save", "panic", "roll")
# No words of the story can change what these do, as `on credit` or `behind a wall` would for others.
_WITH_A_CIRCUMSTANCE = (
    *("stress", "check", "save", "panic", "rest", "wait", "reload"),
    *("counter change", "ship burn", "ship travel", "ship repair"),
)
_ANYWHERE, _LAST = -1, -2


class Slot(NamedTuple):
    field: str
    kinds: frozenset[str]
    links: frozenset[str]
    optional: bool
    stage: int


def _slot(text: str, stage: int) -> Slot:
    found = _SLOT.fullmatch(text)
    if not found:
        raise ValueError(f"{text!r} is not a slot")
    links = found[3] or ("-" if found[1] else "-,of")
    return Slot(
        found[1] or "", frozenset(found[2].split("|")), frozenset(links.split(",")), bool(found[4]), stage
    )


@cache
def _needed(slot: str) -> list[str]:
    """The kinds of token that a slot must have one of. It is empty if the slot is optional."""
    text = expanded(slot)
    return [] if text[-1] in "?>;" else text.rpartition("=")[2].partition("@")[0].split("|")


class Pattern:
    """One line of a pattern file. Its parts are parsed only if a typed line has the words for it."""

    def __init__(self, text: str) -> None:
        self.guess = text.startswith("?")
        self.command, _, rest = text.removeprefix("? ").partition(": ")
        self.text, _, self._after = rest.partition(" => ")

    def lacking(self, kinds: Set[str]) -> Iterator[str]:
        """The required slots that no token of these kinds can fill."""
        return (slot for slot in self.text.split() if (needed := _needed(slot)) and kinds.isdisjoint(needed))

    @cached_property
    def steps(self) -> list[str]:
        return expanded(self._after).split()

    @cached_property
    def fixed(self) -> Fields:
        return dict(step.split("=") for step in self.steps if "=" in step)

    @cached_property
    def implies(self) -> bool:
        """Whether its words say what a field is, as `kills` does."""
        return any("{" not in text for text in self.fixed.values())

    @cached_property
    def own_slots(self) -> list[Slot]:
        ordered, _, free = expanded(self.text).partition(";")
        slots = [_slot(text, stage) for stage, part in enumerate(ordered.split(">")) for text in part.split()]
        return slots + [_slot(text, _ANYWHERE) for text in free.split()]

    @cached_property
    def option_slots(self) -> list[Slot]:
        """A slot for each of the command's options that the pattern does not mention."""
        slots = []
        kind, taken = value_type(self.command), {*self.fixed, *(slot.field for slot in self.own_slots)}
        for field, declared in kind.fields.items():
            if declared.holds.kind == "faces":
                # The short form's faces may have options between them: `55 adv 23`.
                slots.append(_slot(f"{field}=more_faces?", _LAST))
            if field in taken or field in kind.positional:
                continue
            if declared.holds.kind == "faces":
                # A number that comes earlier is a count: `rook takes 2 wounds`.
                slots.append(_slot(f"{field}=faces@-,with,result?", _LAST))
            elif declared.is_flag and field != "keep":
                slots.append(_slot(f"{field}=flag_{field}@-,with,at,on,as,and?", _ANYWHERE))
            elif field in _MODIFIERS and not (field == "port" and declared.is_number):
                slots.append(_slot(f"{field}={_MODIFIERS[field]}?", _ANYWHERE))
            elif field == "note" and self.command in (*_WITH_A_CAUSE, *_WITH_A_CIRCUMSTANCE):
                kinds = ["cause"] * (self.command in _WITH_A_CAUSE)
                kinds += ["circumstance"] * (self.command in _WITH_A_CIRCUMSTANCE)
                slots.append(_slot(f"note={'|'.join(kinds)}?", _LAST))
            # `stress at 9` is no view of entry 9.
            elif (declared.is_number or declared.holds.kind == "totals") and field != "at":
                slots.append(_slot(f"{field}=set_{field}@-,with,of,for?", _ANYWHERE))
        return slots

    def fits(self, line: Tokens) -> Iterator[tuple[int, Fields]]:
        """Each way in which the whole line fits, with its cost."""
        if any(self.lacking(line.kinds)):
            return
        options = [slot._replace(stage=_LAST) if line.options_last else slot for slot in self.option_slots]
        slots = [slot for slot in self.own_slots + options if not line.kinds.isdisjoint(slot.kinds)]
        for taken in _fill(line, 0, slots, 0):
            yield sum(token.cost for _, token in taken), self.fields(taken)

    def fields(self, taken: Sequence[tuple[Slot, Token]]) -> Fields:
        fields = {"do": self.command}
        for slot, token in (pair for pair in taken if pair[0].field):
            fields[slot.field] = ",".join(filter(None, (fields.get(slot.field), token.value)))
        unsigned = defaultdict(lambda: "1", {field: text.lstrip("+-") for field, text in fields.items()})
        return fields | {field: text.format_map(unsigned) for field, text in self.fixed.items()}


def without(fields: Fields, *left_out: str) -> Fields:
    return {field: text for field, text in fields.items() if field not in left_out}


def rolled(world: World, fields: Fields) -> Fields:
    """The Stat decides between a Check and a Save, whichever the line called it."""
    stat = terms.known("field", fields["stat"]) or fields["stat"]
    if stat not in ("panic", "rest"):
        return {**fields, "do": ROLLED.get(stat, "check")}
    return {**without(fields, "stat"), "do": stat}


def _fill(line: Tokens, place: int, slots: list[Slot], stage: int) -> Iterator[list[tuple[Slot, Token]]]:
    needed = [slot for slot in slots if not slot.optional]
    if place in line.ends and not needed:
        yield []
    # No slot may be filled while one that must come before it is empty.
    latest = min((slot.stage for slot in needed if slot.stage >= 0), default=len(line.at) + len(slots))
    for token in line.at[place]:
        for slot in slots:
            if token.kind not in slot.kinds or token.links.isdisjoint(slot.links):
                continue
            if (slot.stage == _LAST and needed) or (slot.stage >= 0 and not stage <= slot.stage <= latest):
                continue
            others = [other for other in slots if other is not slot]
            for rest in _fill(line, token.end, others, max(stage, slot.stage)):
                yield [(slot, token), *rest]
