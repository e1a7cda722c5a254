"""Rehearsing an import on a copy of the world, so that every fault is known before anything is recorded."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ledger.deciding.decide import decide
from ledger.deciding.dice import Dice
from ledger.engine.command import Command
from ledger.engine.stored_command import WordMeanings as Meanings
from ledger.engine.world import World
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet, SheetField, WardenReminded
from ledger.game.gear.rules.armory import Weapon
from ledger.importing import steps
from ledger.importing.doubts import doubt_figures, doubt_sheet
from ledger.importing.drafts import ENTRIES, FileReading, Remark, SheetDraft, refusal
from ledger.words import Term, comparable

_WOUNDS: tuple[SheetField, ...] = ("wounds", "max_wounds")
_DEFAULTED: tuple[SheetField, ...] = ("class", "armor", "health", *_WOUNDS, "stress", "min_stress")

# `differs` means that the file and the sheet differ, but the sheet is not being updated.
Action = Literal["added", "updated", "unchanged", "differs"]


class Difference(NamedTuple):
    """A field as the campaign has it and as the file has it. `key` names one thing in a list."""

    field: str
    key: str | None
    before: int | str | Weapon | None
    after: int | str | Weapon | None


class Outcome(NamedTuple):
    """What an import does with one character."""

    name: str
    action: Action
    # The sheet as the import leaves it.
    sheet: Sheet
    # The fields that the file did not give, with the values that they took.
    defaults: dict[SheetField, int | str | None]
    differences: list[Difference]
    remarks: list[Remark]
    entries: list[int]


class Plan:
    """The commands for a reading, in order, and what they do to each character. It modifies `world`."""

    def __init__(self, world: World, reading: FileReading, update: bool, hidden: bool) -> None:
        self.commands: list[Command] = []
        self._world = world
        self._reading = reading
        self._first = world.entry + 1
        self._entries: dict[SheetDraft, list[int]] = {}
        self._wary: dict[tuple[str, str], None] = {}
        present = {comparable(sheet["name"]): sheet for sheet in world.sheets()}
        drafts = [draft for draft in reading.drafts if _can_play(reading, draft)]
        known = {draft: sheet for draft in drafts if (sheet := present.get(comparable(draft.name)))}
        # Add everyone before any Condition, since some Conditions react when a character joins the crew.
        new = {draft: self._arrive(draft, hidden) for draft in drafts if draft not in known}
        outcomes = {draft: self._added(draft, sheet, hidden) for draft, sheet in new.items() if sheet}
        outcomes.update({draft: self._compared(draft, sheet, update) for draft, sheet in known.items()})
        reading.stop_at_faults()
        for name, id in self._wary:
            reading.warn("wary", name=name, condition=Term("condition", id))
        self.outcomes = [outcomes[draft] for draft in drafts]

    def _try(self, draft: SheetDraft, command: Command, sheet: Sheet | None, keep: bool = True) -> None:
        """Rehearse a command and add it to the plan, unless it changes nothing."""
        world = self._world
        before = sheet and sheet.copy()
        read: Meanings = {f"who:{sheet['name']}": [sheet["id"]]} if sheet else {}
        decision = decide(world, world.entry + 1, command, Dice(), None, read)
        if sheet and sheet == before:
            return
        world.entry += 1
        if world.entry - self._first >= ENTRIES:
            raise self._reading.too_much("entries", ENTRIES)
        if keep:
            self.commands.append(command)
            self._entries.setdefault(draft, []).append(world.entry)
        for event in decision.events:
            if (told := event.of(WardenReminded)) and told["about"] == "condition":
                self._wary[world.name_of(event.who or "") or "", told["id"] or ""] = None

    def _arrive(self, draft: SheetDraft, hidden: bool) -> Sheet | None:
        with self._reading.field(draft, None):
            for field, value in draft.numbers.items():
                if value < 0:
                    raise refusal("negative", field=Term("field", field), value=value)
            self._try(draft, steps.arrival(draft, hidden), None)
            return self._world.find(f"c{self._world.entry}")
        return None

    def _follow(self, draft: SheetDraft, sheet: Sheet, keep: bool = True) -> None:
        in_play = sheet["status"] not in OUT_OF_PLAY
        with self._reading.field(draft, None):
            # Set the armor again after the items, because a character with none puts on any spare armor.
            order = (steps.armor, steps.figures, steps.belongings, steps.armor, steps.figures)
            for each in order if in_play else (steps.figures,):
                for command in each(draft, sheet):
                    self._try(draft, command, sheet, keep)
        if not in_play:
            draft.leave_out("out_of_play", status=Term("status", sheet["status"]))
        doubt_figures(draft, self._world.rules)

    def _added(self, draft: SheetDraft, sheet: Sheet, hidden: bool) -> Outcome:
        self._follow(draft, sheet)
        doubt_sheet(draft, None, sheet)
        given = {"armor" if field in ("ap", "dr") else field for field in (*draft.numbers, *draft.texts)}
        fields = () if draft.invulnerable else _WOUNDS if draft.creature else _DEFAULTED
        if draft.hidden and not hidden:
            draft.warn("unseen")
        defaults = {field: sheet[field] for field in fields if field not in given - draft.assumed}
        return Outcome(sheet["name"], "added", sheet, defaults, [], draft.remarks, self._entries[draft])

    def _compared(self, draft: SheetDraft, sheet: Sheet, update: bool) -> Outcome:
        before = sheet.copy()
        if draft.creature == (sheet["kind"] == "player"):
            why = refusal("other_kind", kind=Term("kind", sheet["kind"]))
            self._reading.fault(draft.place, why, draft.name)
        else:
            self._follow(draft, sheet, update)
            doubt_sheet(draft, before, sheet)
            if draft.hidden and not sheet["hidden"]:
                draft.warn("already_seen")
        differences = list(_differences(before, sheet))
        action: Action = "unchanged" if not differences else "updated" if update else "differs"
        left, entries = sheet if update else before, self._entries.get(draft, [])
        return Outcome(sheet["name"], action, left, {}, differences, draft.remarks, entries)


def _can_play(reading: FileReading, draft: SheetDraft) -> bool:
    """Whether a draft can be played: a creature needs Combat or Instinct. Drops its zero maximums too."""
    if not draft.creature:
        return True
    fields = draft.numbers
    if fields.get("max_health") == 0:
        del fields["max_health"], fields["health"]
    if fields.get("max_wounds") == 0:
        del fields["max_wounds"]
    if not fields.keys() & {"combat", "instinct"}:
        reading.leave_out("nothing_to_roll", name=draft.name)
        return False
    return True


def _differences(before: Sheet, after: Sheet) -> Iterator[Difference]:
    for field in steps.COMPARED:
        if (old := steps.held_in(before, field)) != (new := steps.held_in(after, field)):
            yield Difference(field, None, old, new)
    stocks = steps.stock_of(before), steps.stock_of(after)
    for id in sorted({*stocks[0], *stocks[1]}):
        if (old := stocks[0].get(id)) != (new := stocks[1].get(id)):
            yield Difference("items", id, old, new)
    for items in ("skills", "weapons"):
        for key in sorted({*before[items], *after[items]}):
            if before[items].get(key) != after[items].get(key):
                yield Difference(items, key, before[items].get(key), after[items].get(key))
    for key, condition in {**before["conditions"], **after["conditions"]}.items():
        had, has = key in before["conditions"], key in after["conditions"]
        if had != has:
            yield Difference("conditions", condition["id"], had, has)
