"""Whether the dice look fair: Pearson's chi-squared test, for each source and each kind of die."""

import math
from collections import Counter
from collections.abc import Sequence

from ledger.engine.event import Event
from ledger.game.core.model import rolls
from ledger.game.core.rules.dice import D20, D100, ROW_D10, Die, parse_amount
from ledger.game.downtime.model import JobRolled
from ledger.game.gear.model import OverdoseRolled
from ledger.game.ships.model import ShipRolled
from projections.statistics.json_types import DieStats

# Below this many expected throws of each face, the test's approximation cannot be trusted.
_EXPECTED_EACH = 5
# A campaign tests up to a dozen dice, so the usual 0.05 would often flag a fair one.
_UNEVEN_BELOW = 0.01
_DIE_OF = {
    rolls.CheckRolled: D100,
    rolls.SaveRolled: D100,
    rolls.PanicRolled: D20,
    rolls.PanicSuffered: D20,
    rolls.WoundRolled: ROW_D10,
    rolls.DeathSaveRolled: ROW_D10,
    ShipRolled: D100,
    JobRolled: D100,
    OverdoseRolled: ROW_D10,
}


def _dice_of(event: Event) -> Sequence[Die]:
    """The dice of a roll. Empty for a campaign's own table, whose event does not record its die."""
    if amount := event.of(rolls.DiceRolled):
        return parse_amount(amount["expr"]).dice
    if chance := event.of(rolls.ChanceRolled):
        return [ROW_D10 if chance["percent"] == 10 else D100]
    return [] if event.kind is rolls.TableRolled else [_DIE_OF[event.kind]]


class Throws:
    """Every face thrown, kept or not, by source and by the sides of its die."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[rolls.Source, int, int]] = Counter()

    def add(self, event: Event) -> None:
        if (roll := event.thrown) and roll["source"] and (dice := _dice_of(event)):
            for place, face in enumerate(roll["dice"]):
                self._seen[roll["source"], dice[place % len(dice)].sides, face] += 1

    def tested(self) -> list[DieStats]:
        groups: dict[tuple[rolls.Source, int], list[int]] = {}
        for (source, sides, face), count in self._seen.items():
            if sides == D100.sides:
                # Group a d100 by its tens die: testing a hundred faces would need 500 throws.
                groups.setdefault((source, sides), [0] * 10)[face % 100 // 10] += count
            elif 2 <= sides <= D20.sides:
                # A d10's 0 and 10 are one face, and it comes last.
                groups.setdefault((source, sides), [0] * sides)[face - 1] += count
        order = sorted(groups, key=lambda group: (group[0] != "table", -group[1]))
        return [_test(source, sides, groups[source, sides]) for source, sides in order]


def _test(source: rolls.Source, sides: int, counts: list[int]) -> DieStats:
    throws, needed = sum(counts), _EXPECTED_EACH * len(counts)
    chi_squared = p = None
    if throws >= needed:
        expected = throws / len(counts)
        chi_squared = sum((count - expected) ** 2 for count in counts) / expected
        p = chance_beyond(chi_squared, len(counts) - 1)
    return DieStats(
        source=source, sides=sides, throws=throws, needed=needed, counts=counts, chi_squared=chi_squared, p=p,
        verdict="too_few" if p is None else "uneven" if p < _UNEVEN_BELOW else "even",
    )  # fmt: skip


def chance_beyond(chi_squared: float, freedom: int) -> float:
    """The upper tail of the chi-squared distribution, which is a finite sum for whole degrees of freedom."""
    half, odd = chi_squared / 2, freedom % 2
    if not half:
        return 1.0
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (math.erfc(math.sqrt(half)) if odd else 0.0))
