"""Finding out which roll a step would ask for, without taking it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ledger.deciding.decision import Decision
from ledger.deciding.dice import AnyTerms, Dice, Rolled
from ledger.deciding.steps import Step
from ledger.engine.streams import Named
from ledger.engine.world import World
from ledger.game.core.model.character import Sheet
from ledger.game.core.model.owed import Closeness, OwedKind, OwedStep
from ledger.game.core.model.rolls import Terms, Thrown
from ledger.game.core.rules.dice import Die


class _Probe(Dice):
    """Records the first roll that is asked for, and gives no faces."""

    asked: tuple[Terms, list[int]] | None = None

    def roll(
        self,
        who: str | None,
        topic: str,
        about: AnyTerms,
        shape: Sequence[Die],
        judge: Callable[[Thrown], Rolled],
    ) -> Rolled | None:
        self.asked = self.asked or ({**about}, [die.sides for die in shape])
        return None


def probe(world: World, sheet: Sheet, step: Step, close: Closeness | None = None) -> tuple[Terms, list[int]]:
    """The roll that a step would ask for, and the sides of its dice. The world is left as it is."""
    dice = _Probe()
    decision = _Rehearsal(world, world.entry + 1, dice, None, {})
    decision.close = close
    decision.together([(sheet, step)])
    return dice.asked or ({}, [])


class _Rehearsal(Decision):
    def append(self, where: Named | str, kind: object, data: Mapping[str, object]) -> None:
        pass

    def owe(self, state: Named, kind: OwedKind, step: OwedStep) -> None:
        pass
