"""Fitting a line's tokens to a pattern.

A pattern is a list of slots, such as `who=name > gain ; amount=number|dice stress`.

- `field=kind` takes a token of that kind for a field of the command. A bare `kind` takes a word and keeps
  nothing. `a|b` is either kind, and a final `?` makes the slot optional.
- `@to,for` are the prepositions that may come before it, with `-` for none. By default a field has none,
  and a bare word may have `of`.
- Slots may come in any order, except that all before a `>` come before all after it. Those after `;` may
  come anywhere.

The command's modifiers, such as [+], a skill or the faces, need no slots: every pattern takes them.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from cli.language.phrases.tokens import Line
from cli.language.phrases.words import Token
from cli.language.signatures import value_type
from ledger.engine.world import World

# The text for each field of a command, with its name under `do`. A flag's is empty.
Fields = dict[str, str]
# Completes a reading from what the campaign holds, or gives None if it does not make sense there.
Finish = Callable[[World, Fields], Fields | None]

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
    """`fixed` are fields that the pattern implies, in which `{amount}` is what a slot took.

    A pattern that is `unsure` records nothing: its reading is only suggested.
    """

    def __init__(
        self, command: str, slots: str, /, finish: Finish | None = None, unsure: bool = False, **fixed: str
    ) -> None:
        self.command, self.finish, self.unsure, self.fixed = command, finish, unsure, fixed
        self._text = slots
        self._needs = [
            kinds.split("|") for kinds in re.findall(r"(?:^|[ =])([\w|]+)(?:@[\w,-]+)?(?= |$)", slots)
        ]

    @cached_property
    def slots(self) -> list[Slot]:
        ordered, _, free = self._text.partition(";")
        slots = [_slot(text, stage) for stage, part in enumerate(ordered.split(">")) for text in part.split()]
        slots += [_slot(text, _ANYWHERE) for text in free.split()]
        kind, taken = value_type(self.command), {*self.fixed, *(slot.field for slot in slots)}
        for field, declared in kind.fields.items():
            if field in taken or field in kind.positional:
                continue
            if declared.holds.kind == "faces":
                # A number that comes earlier is a count: `rook takes 2 wounds`.
                slots.append(_slot(f"{field}=faces@-,with,result?", _LAST))
            elif declared.is_flag:
                slots.append(_slot(f"{field}=flag_{field}@-,with,at,on,as,and?", _ANYWHERE))
            elif field in _MODIFIERS and not (field == "port" and declared.is_number):
                slots.append(_slot(f"{field}={_MODIFIERS[field]}?", _ANYWHERE))
            elif field == "note" and self.command in (*_WITH_A_CAUSE, *_WITH_A_CIRCUMSTANCE):
                kinds = ["cause"] * (self.command in _WITH_A_CAUSE)
                kinds += ["circumstance"] * (self.command in _WITH_A_CIRCUMSTANCE)
                slots.append(_slot(f"note={'|'.join(kinds)}?", _LAST))
            # `stress at 9` is no view of entry 9.
            elif declared.is_number and field != "at":
                slots.append(_slot(f"{field}=set_{field}@-,with,of,for?", _ANYWHERE))
        return slots

    def fits(self, line: Line) -> Iterator[tuple[int, Fields]]:
        """Each way in which the whole line fits, with its cost."""
        if any(map(line.kinds.isdisjoint, self._needs)):
            return
        slots = [slot for slot in self.slots if not line.kinds.isdisjoint(slot.kinds)]
        for taken in _fill(line, 0, slots, 0):
            fields = {slot.field: token.value for slot, token in taken if slot.field}
            fields |= {field: text.format_map(fields) for field, text in self.fixed.items()}
            finished = (self.finish or _as_it_is)(line.world, {"do": self.command, **fields})
            if finished:
                yield sum(token.cost for _, token in taken), finished


def _as_it_is(world: World, fields: Fields) -> Fields:
    return fields


def _fill(line: Line, place: int, slots: list[Slot], stage: int) -> Iterator[list[tuple[Slot, Token]]]:
    needed = [slot for slot in slots if not slot.optional]
    if place in line.ends and not needed:
        yield []
    # No slot may be filled while one that must come before it is empty.
    latest = min((slot.stage for slot in needed if slot.stage >= 0), default=len(line.words))
    for token in line.tokens[place]:
        for slot in slots:
            if token.kind not in slot.kinds or token.links.isdisjoint(slot.links):
                continue
            if (slot.stage == _LAST and needed) or (slot.stage >= 0 and not stage <= slot.stage <= latest):
                continue
            others = [other for other in slots if other is not slot]
            for rest in _fill(line, token.end, others, max(stage, slot.stage)):
                yield [(slot, token), *rest]
