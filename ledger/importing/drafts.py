"""The characters read from a file, in one form for all formats, with the file's faults and warnings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple, TypeVar

from ledger import limits
from ledger.errors import LedgerError, Refused, excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import TIERS
from ledger.game.core.rules.terms import STATS_AND_SAVES, Tier
from ledger.importing import hidden
from ledger.importing.fields import EXTRAS, Field, Number, Tally, Text, WeaponFacts
from ledger.messages import Message
from ledger.words import Term, comparable

# The limits of one import. Together with the file's size, they bound its time and memory.
CHARACTERS = 1_000
ITEMS = 50_000
ENTRIES = 5_000
# Deciding an entry compares all the names, so their total length bounds the time.
NAME_LETTERS = 30_000
_FAULTS = 20
_LISTED = 12

REQUIRED: tuple[Number, ...] = (*STATS_AND_SAVES, "health")
Key = TypeVar("Key", bound=Field)
Given = TypeVar("Given")


def phrase(key: str, /, **fields: object) -> Message:
    """A message from the import catalogue, translated when it is printed."""
    return LedgerError(f"import.{key}", **fields)


def refusal(key: str, /, **fields: object) -> Refused:
    return Refused(f"import.{key}", **fields)


def some(things: Sequence[object]) -> list[object]:
    """The start of a list that may be too long to print."""
    shown: list[object] = [
        # JSON text may hold lone surrogates, which cannot be printed.
        thing if isinstance(thing, Term) else excerpt(thing).encode(errors="replace").decode()
        for thing in things[:_LISTED]
    ]
    return shown if len(things) <= _LISTED else [*shown, f"… (+{len(things) - _LISTED})"]


def apart(texts: Sequence[object]) -> str:
    """Like `some`, but joined with dots, since the texts may contain commas."""
    return " · ".join(map(str, some(texts)))


def is_item(name: str) -> bool:
    """Whether the text can name an item. A number or a sum of money cannot."""
    is_money = terms.known("field", name) == "credits" or re.fullmatch(
        r"(?i)[0-9., ]*(?:[kmb]?cr|cr[eé]dit\w*)", name
    )
    return any(map(str.isalpha, name)) and not is_money


class Remark(NamedTuple):
    """Something that the Warden should know. `kind` is `warning` or `left_out`."""

    kind: str
    id: str
    # The values for the placeholders in its message.
    fields: Mapping[str, object]

    def text(self, lang: str = "en") -> str:
        """The remark as a sentence, in `en` or `es`."""
        return phrase(self.id, **self.fields).text(lang)


class Remarked:
    def __init__(self) -> None:
        self.remarks: list[Remark] = []

    def warn(self, id: str, /, **fields: object) -> None:
        self.remarks.append(Remark("warning", id, fields))

    def leave_out(self, id: str, /, **fields: object) -> None:
        self.remarks.append(Remark("left_out", id, fields))


class SheetDraft(Remarked):
    """One character as read. A field that the file omits is absent, and an omitted list is None."""

    def __init__(self, place: Message, creature: bool = False) -> None:
        super().__init__()
        self.place = place
        self.creature = creature
        self.name = ""
        self.numbers: dict[Number, int] = {}
        self.texts: dict[Text, str | None] = {}
        self.skills: dict[str, Tier] | None = None
        # None for a weapon that could not be read.
        self.weapons: dict[str, WeaponFacts | None] | None = None
        # Each Condition, with the skill that it takes away, if any.
        self.conditions: list[tuple[str, str | None]] | None = None
        # Excludes weapons in hand and worn armor. `all_items` means that the file lists the whole inventory.
        self.items: dict[str, int] = {}
        self.all_items = False
        self.tallies: dict[Tally, int] = {}
        # Only a creature has these. `count` is the 6 of `6 Guards`.
        self.abilities: list[str] = []
        self.invulnerable = False
        self.count = 1
        self.hidden = False
        # The fields that were worked out from another.
        self.assumed: set[Field] = set()
        # The fields already reported as unreadable.
        self.faulty: set[Field | None] = set()

    def give(self, field: Number, value: int) -> None:
        _once(self.numbers, field, value)

    def describe(self, field: Text, text: str) -> None:
        _once(self.texts, field, text)

    def tally(self, field: Tally, value: int) -> None:
        _once(self.tallies, field, value)

    def call(self, name: str) -> None:
        if self.creature and hidden.in_name(name):
            self.hidden, name = True, hidden.untagged(name)
        if self.name and comparable(self.name) != comparable(name):
            raise refusal("twice", field=Term("field", "name"), one=self.name, other=name)
        self.name = self.name or name

    def add_skill(self, skill: str, tier: Tier) -> None:
        self.skills = self.skills or {}
        if self.skills.setdefault(skill, tier) != tier:
            tiers = {"one": Term("tier", self.skills[skill]), "other": Term("tier", tier)}
            raise refusal("twice", field=Term("skill", skill), **tiers)

    def add_weapon(self, id: str, options: WeaponFacts | None) -> None:
        self.weapons = self.weapons or {}
        if id not in self.weapons:
            self.weapons[id] = options
        elif self.creature:
            self.leave_out("second_weapon", weapon=Term("weapon", id))
        else:
            self.add_item(id, 1)

    def add_item(self, name: str, count: int) -> None:
        id = terms.belonging(name) or name
        if is_item(id):
            self.items[id] = self.items.get(id, 0) + count
        else:
            self.leave_out("items", items=some([name]))

    def add_condition(self, name: str, skill: str | None = None) -> None:
        self.conditions = self.conditions or []
        self.conditions.append((terms.known("condition", name) or name, skill))


def _once(given: dict[Key, Given], field: Key, value: Given) -> None:
    if given.setdefault(field, value) != value:
        raise refusal("twice", field=Term("field", field), one=given[field], other=value)


class Faults(Refused):
    """Everything that stops an import, one fault a line."""

    def __init__(self, path: str, faults: Sequence[Message]) -> None:
        super().__init__("import.failed" if len(faults) < _FAULTS else "import.failed_often", path=path)
        self.faults = faults

    def text(self, lang: str = "en") -> str:
        return "\n".join([*(fault.text(lang) for fault in self.faults), super().text(lang)])


class FileReading(Remarked):
    """The state of reading one file: its drafts, its faults and its use of the limits."""

    def __init__(self, path: str, bonuses: Sequence[int], lang: str) -> None:
        super().__init__()
        self.path = path
        # The campaign's language, which decides whether the comma in `1,250kcr` is a decimal mark.
        self.lang = lang
        # The campaign's skill bonuses. The lowest tier wins where two share one.
        self.tiers = dict(zip(reversed(bonuses), reversed(TIERS), strict=True))
        self.drafts: list[SheetDraft] = []
        # Words that belong to no label.
        self.unread: list[str] = []
        # The tab being read, in a workbook of several.
        self.tab = ""
        # Set when the file says that all its creatures are hidden.
        self.all_hidden = False
        self._faults: list[Message] = []
        self._items = 0

    def begin(self, place: Message, creature: bool = False) -> SheetDraft:
        if len(self.drafts) == CHARACTERS:
            raise self.too_much("characters", CHARACTERS)
        self.drafts.append(SheetDraft(place, creature))
        return self.drafts[-1]

    def add_alike(self, draft: SheetDraft) -> None:
        """Copy a draft such as `6 Guards`, numbering the copies as `npc add` does."""
        for number in range(2, draft.count + 1):
            self.begin(draft.place)
            self.drafts[-1] = other = copy(draft)
            other.name, other.numbers, other.remarks = f"{draft.name} {number}", draft.numbers.copy(), []
        draft.name += " 1" * (draft.count > 1)

    def count(self, items: int = 1) -> None:
        """Count rows, values and items towards the limit of one import."""
        self._items += items
        if self._items > ITEMS:
            raise self.too_much("items", ITEMS)

    def too_much(self, what: str, limit: int, **others: int) -> Faults:
        return Faults(self.path, [*self._faults, refusal(f"too_many_{what}", limit=limit, **others)])

    def fault(self, place: Message, why: Message, name: str = "", field: object = None) -> None:
        place = phrase("in_tab", tab=self.tab, place=place) if self.tab else place
        where = phrase("place_of", place=place, name=name) if name else place
        self._faults.append(phrase("fault_in" if field else "fault", place=where, field=field, why=why))
        if len(self._faults) == _FAULTS:
            self.stop_at_faults()

    @contextmanager
    def field(self, draft: SheetDraft, field: Field | None, place: Message | None = None) -> Iterator[None]:
        """Note a refusal with its row and field, and go on, so that one run reports them all."""
        try:
            yield
        except Faults:
            raise
        except Refused as why:
            if field and field in EXTRAS:
                draft.leave_out("unreadable", field=Term("field", field), why=why)
                return
            draft.faulty.add(field)
            self.fault(place or draft.place, why, draft.name, field and Term("field", field))

    def stop_at_faults(self) -> None:
        if self._faults:
            raise Faults(self.path, self._faults)

    def finish(self, draft: SheetDraft) -> None:
        """Fill in Health or Maximum Health from the other, and report missing fields and overlong lists."""
        numbers = draft.numbers
        if "health" in numbers:
            numbers.setdefault("max_health", numbers["health"])
        elif "max_health" in numbers:
            numbers["health"] = numbers["max_health"]
            draft.assumed.add("health")
        given = {*numbers, *draft.faulty, *(["name"] if draft.name else [])}
        required = ("name",) if draft.creature else ("name", *REQUIRED)
        if missing := [Term("field", field) for field in required if field not in given]:
            self.fault(draft.place, refusal("missing", fields=missing), draft.name)
        lists = (draft.skills, draft.weapons, draft.conditions, draft.items, draft.abilities)
        if max(len(items or ()) for items in lists) > limits.ITEMS:
            self.fault(draft.place, Refused("too_many_items", name=draft.name, limit=limits.ITEMS))

    def tell_apart(self) -> None:
        """Number the creatures that share a name. Two player characters with one name are a fault."""
        named = [draft for draft in self.drafts if draft.name]
        if sum(len(draft.name) for draft in named) > NAME_LETTERS:
            raise self.too_much("names", NAME_LETTERS)
        taken = {comparable(draft.name) for draft in named}
        first: dict[str, SheetDraft] = {}
        numbers: dict[str, int] = {}
        for draft in named:
            name = comparable(draft.name)
            other = first.setdefault(name, draft)
            if other is draft:
                continue
            if not (draft.creature and other.creature):
                self.fault(draft.place, refusal("same_name", place=other.place), draft.name)
                continue
            number = numbers.get(name, 1) + 1
            while f"{name} {number}" in taken:
                number += 1
            numbers[name] = number
            draft.warn("numbered", name=draft.name)
            draft.name += f" {number}"
