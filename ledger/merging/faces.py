"""Giving a merged command the faces that were thrown for it in the other copy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ledger.deciding.decide import decide, dice_for
from ledger.deciding.dice import AnyTerms, Dice, Rolled, Roller, as_total, purpose_of, verdict_of
from ledger.engine.command import Command, Rolling
from ledger.engine.entry import Entry
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.core.model.rolls import Thrown
from ledger.game.core.rules.dice import Die
from ledger.game.corrections.model import EntryAmended
from ledger.history.corrected import History
from ledger.merging.translation import Numbers


class Roll(NamedTuple):
    who: str | None
    purpose: str
    topic: str
    faces: list[int]
    by_ledger: bool
    verdict: str
    # Set instead of `faces` if the roll was typed as a total.
    total: int | None

    @property
    def figures(self) -> list[int]:
        return self.faces if self.total is None else [self.total]


def rolls_in(entry: Entry, numbers: Numbers) -> list[Roll]:
    """An entry's rolls or, for an amendment, the rolls of its replacement command."""
    amendments = [event.retold for event in entry.events if event.of(EntryAmended)]
    return [
        Roll(
            event.who and numbers.id(event.who),
            purpose_of(event.topic, event.data),
            event.topic,
            thrown["dice"],
            thrown["source"] == "app",
            verdict_of(event),
            event.given_total,
        )
        for event in (amendments[-1] if amendments else entry.events)
        if (thrown := event.thrown)
    ]


def take(rolls: list[Roll], who: str | None, purpose: str) -> Roll | None:
    """Remove and return the first roll that this character made for this purpose."""
    found = next((roll for roll in rolls if (roll.who, roll.purpose) == (who, purpose)), None)
    if found:
        rolls.remove(found)
    return found


class _Sorter(Dice):
    """Gives each roll the faces that were thrown for it, and lists them in the order that they are used."""

    def __init__(
        self, played: list[Roll], ledger_rolls: Callable[[str], bool], fresh: Roller, asked: bool
    ) -> None:
        super().__init__(asked=asked)
        self.typed: list[int] = []
        self.totals: list[int] = []
        self.generated: list[int] = []
        self._played = [roll for roll in played if roll.figures]
        self._ledger_rolls = ledger_rolls
        self._fresh = fresh
        # Typed faces go to a command's first rolls, so typing stops at the first roll that has none.
        self._typing = True
        # Likewise, totals go to its first summed rolls, and come before any of the ledger's own dice.
        self._totalling = True

    def more(self, who: str) -> bool:
        return self._has_typed_faces() or self._ledger_rolls(who)

    def offered(self) -> bool:
        return self._has_typed_faces() or super().offered()

    def _has_typed_faces(self) -> bool:
        return self._typing and any(roll.faces and not roll.by_ledger for roll in self._played)

    def has_total(self) -> bool:
        return self._totalling and any(roll.total is not None for roll in self._played)

    def roll(
        self,
        who: str | None,
        topic: str,
        about: AnyTerms,
        shape: Sequence[Die],
        judge: Callable[[Thrown], Rolled],
    ) -> Rolled | None:
        if not shape:
            return super().roll(who, topic, about, shape, judge)
        played = take(self._played, who, purpose_of(topic, about))
        if self._totalling and played and played.total is not None:
            with suppress(Refused):
                summed = as_total(about, played.total)
                self.totals.append(played.total)
                return judge(summed)
        self._totalling = self._totalling and "expr" not in about
        thrown = zip(shape, played.faces if played else (), strict=False)
        faces = [face for die, face in thrown if die.lowest <= face <= die.highest]
        if self._typing and played and not played.by_ledger and len(faces) == len(shape):
            self.typed += faces
            return judge({"dice": faces, "source": "table"})
        self._typing = False
        if self.has_total() or not self._ledger_rolls(who or ""):
            return None
        faces += map(self._fresh, shape[len(faces) :])
        self.generated += faces
        return judge({"dice": faces, "source": "app"})


def with_faces(
    command: Command, played: list[Roll], world: World, past: History, by: str | None, seed: str
) -> tuple[Command, Roller]:
    """The command with the typed faces that it needs here, and a roller that repeats the ledger's dice.

    The entry is then decided like any other, so the audit needs no rule for merged entries. Dice that only
    this copy needs come from `seed`, so that the preview shows what will be recorded.
    """
    random = Random(seed)

    def fresh(die: Die) -> int:
        return random.randint(die.lowest, die.highest)

    if not isinstance(command, Rolling) or not played:
        return command, fresh
    generated = [roll for roll in played if roll.by_ledger]
    untyped = command.replace(dice=(), total=())
    # The copies may have different `dice` settings, so add `--roll` if this one would not roll.
    if not all(dice_for(world, untyped, fresh, by).more(roll.who or "") for roll in generated):
        command, untyped = command.replace(roll=True), untyped.replace(roll=True)
    usual = dice_for(world, untyped, fresh, by)
    sorter = _Sorter(played, lambda who: bool(generated) and usual.more(who), fresh, command.roll)
    world.begin()
    try:
        # Ignore a refusal here: recording the command will raise it again.
        with suppress(Refused):
            decide(world, world.entry + 1, command, sorter, past)
            if sorter.typed != [face for roll in played if not roll.by_ledger for face in roll.faces]:
                command = command.replace(dice=sorter.typed)
            if sorter.totals != [roll.total for roll in played if roll.total is not None]:
                command = command.replace(total=sorter.totals)
    finally:
        world.roll_back()
    faces = iter(sorter.generated)

    def roller(die: Die) -> int:
        face = next(faces, None)
        return face if face is not None and die.lowest <= face <= die.highest else fresh(die)

    return command, roller
