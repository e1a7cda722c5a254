"""Fitting a line's tokens to a pattern.

A pattern is a line of a file in `ledger/words/patterns/`,
such as `stress: WHO > lose AMOUNT stress => negated`. It has
the command, its slots, and after `=>` any completions to apply and fields that it implies. A pattern that
begins with `?` is a guess, which is only ever offered. Each language's words are in its `vocabulary.json`.

- `field=kind` takes a token of that kind for a field of the command. A bare `kind` takes a word and keeps
  nothing, and a field that begins with `_` is read but not recorded. `a|b` is either kind. A final `?`
  makes the slot optional. A word in capitals is a slot from `slots.txt`.
- `@to,for` are the prepositions that may come before it, with `-` for none. By default a field has none,
  and a bare word may have `of`.
- Slots may come in any order, except that all before a `>` come before all after it. Those after `;` may
  come anywhere.

The command's options, such as [+], a skill or the faces, need no slots: every pattern takes them.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from cli.language.signatures import value_type
from cli.language.verbs import ROLLED
from ledger.engine.world import World
from ledger.game.core.rules import terms

# The text for each field of a command, with its name under `do`. A flag's is empty.
Fields = dict[str, str]
Completion = Callable[[World, Fields], Fields | None]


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


class Tokenized(Protocol):
    world: World
    # The tokens that begin at each place, every kind among them, and the places where the line may end.
    tokens: list[list[Token]]
    kinds: set[str]
    ends: set[int]
    # Whether the options must follow the command's arguments.
    options_last: bool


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


class Pattern:
    """`fixed` are the fields that the pattern implies, in which `{amount}` is what a slot took."""

    def __init__(
        self,
        command: str,
        slots: str,
        completions: Sequence[Completion] = (),
        fixed: Mapping[str, str] | None = None,
        guess: bool = False,
    ) -> None:
        self.command, self.completions, self.fixed, self.guess = command, completions, fixed or {}, guess
        self.text = slots
        # The kinds for each required slot. They rule out most patterns before any slot is parsed.
        required = (slot for slot in slots.split() if slot[-1] not in "?>;")
        self.needs = [slot.rpartition("=")[2].partition("@")[0].split("|") for slot in required]

    @cached_property
    def own_slots(self) -> list[Slot]:
        ordered, _, free = self.text.partition(";")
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

    def fits(self, line: Tokenized) -> Iterator[tuple[int, Fields]]:
        """Each way in which the whole line fits, with its cost."""
        if any(map(line.kinds.isdisjoint, self.needs)):
            return
        options = [slot._replace(stage=_LAST) if line.options_last else slot for slot in self.option_slots]
        slots = [slot for slot in self.own_slots + options if not line.kinds.isdisjoint(slot.kinds)]
        for taken in _fill(line, 0, slots, 0):
            if fields := self.fields(line.world, taken):
                yield sum(token.cost for _, token in taken), fields

    def fields(self, world: World, taken: Sequence[tuple[Slot, Token]]) -> Fields | None:
        fields = {"do": self.command}
        for slot, token in (pair for pair in taken if pair[0].field):
            fields[slot.field] = ",".join(filter(None, (fields.get(slot.field), token.value)))
        fields |= {field: text.format_map(fields) for field, text in self.fixed.items()}
        for complete in self.completions:
            if not (completed := complete(world, fields)):
                return None
            fields = completed
        return fields


def rolled(world: World, fields: Fields) -> Fields:
    """The Stat decides between a Check and a Save, whichever the line called it."""
    stat = terms.known("field", fields["stat"]) or fields["stat"]
    if stat not in ("panic", "rest"):
        return {**fields, "do": ROLLED.get(stat, "check")}
    return {**{field: text for field, text in fields.items() if field != "stat"}, "do": stat}


def _fill(line: Tokenized, place: int, slots: list[Slot], stage: int) -> Iterator[list[tuple[Slot, Token]]]:
    needed = [slot for slot in slots if not slot.optional]
    if place in line.ends and not needed:
        yield []
    # No slot may be filled while one that must come before it is empty.
    latest = min((slot.stage for slot in needed if slot.stage >= 0), default=len(line.tokens) + len(slots))
    for token in line.tokens[place]:
        for slot in slots:
            if token.kind not in slot.kinds or token.links.isdisjoint(slot.links):
                continue
            if (slot.stage == _LAST and needed) or (slot.stage >= 0 and not stage <= slot.stage <= latest):
                continue
            others = [other for other in slots if other is not slot]
            for rest in _fill(line, token.end, others, max(stage, slot.stage)):
                yield [(slot, token), *rest]
