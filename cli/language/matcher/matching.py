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

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from cli.language.signatures import value_type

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
    kinds: frozenset[str]
    ends: set[int]
    # Whether the options must follow the command's arguments.
    options_last: bool = False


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
# The commands that take each kind of remark. A `circumstance` such as `on credit` would change the others.
_REMARKS = {
    "cause": "stress,check,save,panic,damage,wound,pay,charge,roll",
    "circumstance": "stress,check,save,panic,rest,wait,reload,counter change,ship burn,ship travel",
}
_ANYWHERE, _LAST = -1, -2


class Slot(NamedTuple):
    field: str
    kinds: frozenset[str]
    links: frozenset[str]
    optional: bool
    stage: int


@cache
def _slot(text: str, stage: int = _ANYWHERE) -> Slot:
    field, _, rest = text.removesuffix("?").rpartition("=")
    kinds, _, links = rest.partition("@")
    links = links or ("-" if field else "-,of")
    return Slot(field, frozenset(kinds.split("|")), frozenset(links.split(",")), text[-1] == "?", stage)


@cache
def _needed(slot: str) -> list[str]:
    """The kinds of a required slot. This is much quicker than parsing the whole slot."""
    return [] if slot[-1] in "?>;" else slot.rpartition("=")[2].partition("@")[0].split("|")


class Pattern:
    """One line of a pattern file. Its slots are parsed when they are first needed."""

    def __init__(self, text: str) -> None:
        self.guess = text.startswith("?")
        self.command, _, rest = text.removeprefix("? ").partition(": ")
        self.text, _, after = rest.partition(" => ")
        self.words, self.steps = self.text.split(), after.split()

    def lacks(self, kinds: frozenset[str]) -> Iterator[bool]:
        """For each required slot, whether none of these kinds can fill it. This rules out most patterns."""
        return map(kinds.isdisjoint, filter(None, map(_needed, self.words)))

    @cached_property
    def fixed(self) -> Fields:
        return dict(step.split("=") for step in self.steps if "=" in step)

    @cached_property
    def own_slots(self) -> list[Slot]:
        ordered, _, free = self.text.partition(";")
        slots = [_slot(text, stage) for stage, part in enumerate(ordered.split(">")) for text in part.split()]
        return slots + [_slot(text) for text in free.split()]

    def option_slots(self, kinds: frozenset[str]) -> list[Slot]:
        """A slot for each option that the line's tokens can give, unless the pattern mentions it."""
        # `stress at 9` is no view of entry 9.
        taken = {*self.fixed, *(slot.field for slot in self.own_slots), "keep", "at"}
        # The short form's faces may have options between them: `55 adv 23`.
        return [s for s in _options(self.command, kinds) if s.field not in taken or "more_faces" in s.kinds]

    def fits(self, line: Tokens) -> Iterator[tuple[int, Fields]]:
        """Each way in which the whole line fits, with its cost."""
        options = [s._replace(stage=_LAST) if line.options_last else s for s in self.option_slots(line.kinds)]
        for taken in _fill(line, 0, self.own_slots + options, 0):
            yield sum(token.cost for _, token in taken), self.fields(taken)

    def fields(self, taken: Sequence[tuple[Slot, Token]]) -> Fields:
        fields = {"do": self.command}
        for slot, token in (pair for pair in taken if pair[0].field):
            fields[slot.field] = ",".join(filter(None, (fields.get(slot.field), token.value)))
        unsigned = defaultdict(lambda: "1", {field: text.lstrip("+-") for field, text in fields.items()})
        return fields | {field: text.format_map(unsigned) for field, text in self.fixed.items()}


@lru_cache(maxsize=256)
def _options(name: str, kinds: frozenset[str]) -> list[Slot]:
    """A command's `fields` are slow to load, so they are consulted only for a token that needs them."""
    command, slots = value_type(name), [_slot(f"{field}={text}?") for field, text in _MODIFIERS.items()]
    slots = [slot for slot in slots if slot.kinds & kinds and slot.field in command.fields]
    for prefix, _, field in (kind.partition("_") for kind in sorted(kinds) if kind[:4] in ("flag", "set_")):
        if prefix == "flag" and getattr(command, field, None) is False:
            slots.append(_slot(f"{field}=flag_{field}@-,with,at,on,as,and?"))
        declared = command.fields.get(field) if prefix == "set" and field not in _MODIFIERS else None
        if declared and (declared.is_number or field == "total"):
            slots.append(_slot(f"{field}=set_{field}@-,with,of,for?"))
    note = "|".join(kind for kind, commands in _REMARKS.items() if name in commands.split(","))
    # A number that comes earlier is a count: `rook takes 2 wounds`.
    last = (_slot(text, _LAST) for text in (f"note={note}?", "dice=faces@-,with,result?", "dice=more_faces?"))
    slots += [slot for slot in last if slot.kinds & kinds and hasattr(command, slot.field)]
    return [slot for slot in slots if slot.field not in command.positional]


def without(fields: Fields, *left_out: str) -> Fields:
    return {field: text for field, text in fields.items() if field not in left_out}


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
