"""Whether an entry would have gone otherwise by the book, or by today's rules revision."""

from __future__ import annotations

from ledger.engine.entry import Entry
from ledger.engine.world import World
from ledger.errata.revisions import ADDITIONS, latest_revision
from ledger.game.campaign.rules.options import BOOK
from ledger.game.corrections.replay import Played, again
from ledger.history.corrected import History
from projections.auditing.findings import Finding, reason

# The fields that are compared. A rule that changes only the wording is not reported.
_VERDICT_KEYS = ("outcome", "kept", "panicked", "row", "through", "cover_destroyed")


def by_the_book(world: World, entry: Entry, past: History) -> Finding | None:
    house = world.house_rules
    if not house or not entry.command or entry.is_correction or entry.command["do"].startswith("rules"):
        return None
    if _substance(again(world, entry, past, rules=BOOK)) == _substance(Played(entry.events, [], set())):
        return None
    return Finding(entry.number, "house_rule", [reason("house_rule", rules=sorted(house))])


def by_todays_rules(world: World, entry: Entry, past: History, missed_errata: set[str]) -> Finding | None:
    """Corrections are skipped, because each entry that they replay keeps its own rules revision."""
    errata = sorted(missed_errata - ADDITIONS)
    if not errata or entry.is_correction:
        return None
    if _substance(again(world, entry, past)) == _substance(again(world, entry, past, latest_revision())):
        return None
    return Finding(entry.number, "erratum", [reason(f"erratum.{name}") for name in errata])


def _substance(played: Played) -> list[object]:
    return [
        *played.questions,
        *(
            (e.originator_id, e.topic, e.data.get("after", e.whole_state), [*map(e.data.get, _VERDICT_KEYS)])
            for e in played.events
            if e.assigns or e.thrown or "through" in e.data
        ),
    ]
