"""Checking a public event from its own figures, for entries whose command a player cannot see."""

from __future__ import annotations

from collections.abc import Sequence

from ledger.engine.event import Event
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.campaign.model import CampaignCreated, RoundPassed, SessionStarted, TimePassed
from ledger.game.campaign.rules.options import Rules
from ledger.game.core.checks import base_of
from ledger.game.core.model.character import (
    Character,
    Sheet,
    SheetChanged,
    SheetSet,
    StatusChanged,
    figure,
    has_condition,
)
from ledger.game.core.model.harm import DamageTaken, StressChanged
from ledger.game.core.model.rolls import (
    ChanceRolled,
    DeathSaveRolled,
    DiceRolled,
    JudgedRoll,
    PanicRolled,
    TableRolled,
    WoundRolled,
)
from ledger.game.core.rules import checks, damage
from ledger.game.core.rules.dice import D20, D100, ROW_D10, Die, net_mode, parse_amount
from ledger.game.core.rules.terms import STATS_AND_SAVES
from ledger.game.downtime.model import JobRolled
from ledger.game.downtime.rules import job_at
from ledger.game.gear.model import ItemChanged, OverdoseRolled
from ledger.game.money.model import CreditsMoved
from ledger.game.ships.model import FuelChanged, Ship, ShipHit, ShipRolled, ShipSheet
from ledger.game.ships.rules import strike_hull
from projections.auditing.public_transfers import stock_gained

# A hit breaks armor, takes Health and deals up to this many Wounds.
_LONGEST_HIT = 103


def first_unsound(world: World, events: Sequence[Event]) -> Event | None:
    """The first event that does not follow from the sheet before it. The world is left as it was."""
    world.begin()
    try:
        for index, event in enumerate(events):
            if not _follows(world, event, events[index + 1 : index + 1 + _LONGEST_HIT]):
                return event
            world.apply(event)
        return None
    finally:
        world.roll_back()


def _follows(world: World, event: Event, next_events: Sequence[Event]) -> bool:
    aggregate = world.aggregate(event.originator_id)
    if event.kind in (CampaignCreated, SessionStarted):
        return False
    if aggregate is None:
        return event.whole_state is not None and event.originator_version == 1
    if event.originator_version != aggregate.version + 1:
        return False
    if (change := event.assignment) and change.before != aggregate.value(change.field, change.key):
        return False
    if moved := event.of(CreditsMoved):
        gain = {moved["from"]: -moved["amount"], moved["to"]: moved["amount"]}.get(event.who)
        return moved["amount"] >= 0 and gain == (moved["after"] or 0) - (moved["before"] or 0)
    if _comes_from_nowhere(event) or not _read_rightly(world.rules, event):
        return False
    try:
        if rolled := event.of(DiceRolled):
            amount = parse_amount(rolled["expr"])
            if "faces_unknown" in rolled:
                return (rolled["dice"], rolled["source"]) == ([], "table") and amount.can_give(
                    rolled["total"]
                )
            return (
                _thrown(event, amount.dice)
                and amount.judge(rolled["dice"], rolled.get("mode"))["total"] == rolled["total"]
            )
        if isinstance(aggregate, Ship):
            return _fits_ship(aggregate.state, world.rules, event, next_events)
        return not isinstance(aggregate, Character) or _fits(aggregate.state, world.rules, event, next_events)
    except Refused:
        return False


def _comes_from_nowhere(event: Event) -> bool:
    """Credits and stock rise only by a movement, Fuel only by refuelling, and time runs one way."""
    if changed := event.of(SheetChanged, SheetSet):
        return changed["field"] in ("credits", "items")
    if stock := event.of(ItemChanged):
        # Putting equipment away returns one item to stock.
        return stock.get("cause") != "moved" and stock_gained(stock) > (stock.get("cause") == "equipped")
    if fuel := event.of(FuelChanged):
        return fuel["after"] > fuel["before"] and fuel.get("cause") != "refuel"
    passed = event.of(TimePassed, RoundPassed)
    return passed is not None and passed["after"] < passed["before"]


def _read_rightly(rules: Rules, event: Event) -> bool:
    """Whether the result matches the face, for rolls that use a single die."""
    if not event.of(DeathSaveRolled, TableRolled, JobRolled, ChanceRolled, OverdoseRolled):
        return True
    if not event.thrown or len(event.thrown["dice"]) != 1:
        return False
    [face] = event.thrown["dice"]
    if death := event.of(DeathSaveRolled):
        row = _thrown(event, [ROW_D10]) and rules["tables"]["death"][face]
        return bool(row and (death["row"], death["id"]) == (face, row["id"]))
    if hired := event.of(JobRolled):
        return _thrown(event, [D100]) and hired["job"] == job_at(face, rules["jobs"])
    if chance := event.of(ChanceRolled):
        return chance["happened"] == checks.chance_happens(face, chance["percent"])
    if dose := event.of(OverdoseRolled):
        return dose["overdosed"] == checks.overdoses(face, dose["doses"])
    return event.data["row"] == face


def _fits(sheet: Sheet, rules: Rules, event: Event, next_events: Sequence[Event]) -> bool:
    if check := event.check:
        return _judged_rightly(base_of(sheet, check["stat"]), rules, event, check)
    if panic := event.of(PanicRolled):
        stress, told = figure(sheet, "stress"), (panic["stress"], panic["kept"], panic["panicked"])
        return _thrown(event, [D20]) and told == (
            stress,
            *checks.judge_panic(panic["dice"], stress, panic.get("mode")),
        )
    if wound := event.of(WoundRolled):
        return _thrown(event, [ROW_D10]) and wound["row"] == damage.wound_row(
            wound["dice"], wound.get("mode")
        )
    if moved := event.of(StressChanged):
        limits = figure(sheet, "min_stress"), rules["max_stress"]
        due = checks.move_stress(figure(sheet, "stress"), moved["amount"], *limits)
        return due == (moved["after"], moved.get("overflow", 0))
    if hit := event.of(DamageTaken):
        return _damage_follows(sheet, rules, hit, [e for e in next_events if e.who == event.who])
    # Every rule that kills or changes a Stat or Save records a cause.
    if status := event.of(StatusChanged):
        return status["after"] != "dead" or "cause" in status
    changed = event.of(SheetChanged)
    return not changed or changed["field"] not in STATS_AND_SAVES or "cause" in changed


def _fits_ship(ship: ShipSheet, rules: Rules, event: Event, next_events: Sequence[Event]) -> bool:
    if rolled := event.of(ShipRolled):
        if "unrolled" in rolled:
            return rolled["outcome"] == "failure" and has_condition(ship, rolled["unrolled"])
        return _judged_rightly(ship[rolled["stat"]] or 0, rules, event, rolled)
    if hit := event.of(ShipHit):
        hull, through = strike_hull(hit["amount"], ship["hull"], rules["hull"] == "worn")
        figures = ("hull", hull), ("megadamage", ship["megadamage"] + through)
        due = [(field, after) for field, after in figures if after != ship.get(field)]
        return (ship["hull"], through) == (hit["hull"], hit["through"]) and _begin_with(next_events, due)
    return True


def _begin_with(events: Sequence[Event], due: Sequence[tuple[str, object]]) -> bool:
    """Whether the first events assign these values to these fields."""
    return due == [(change.field, change.after) for e in events[: len(due)] if (change := e.assignment)]


def _thrown(event: Event, shape: Sequence[Die]) -> bool:
    dice = [*shape] * (2 if "mode" in event.data else 1)
    faces = event.thrown["dice"] if event.thrown else []
    return len(faces) == len(dice) and all(
        d.lowest <= f <= d.highest for d, f in zip(dice, faces, strict=True)
    )


def _judged_rightly(base: int, rules: Rules, event: Event, check: JudgedRoll | ShipRolled) -> bool:
    mode = check.get("mode")
    target = base + check.get("bonus", 0) + check.get("mod", 0)
    if (check["base"], check["target"], mode) != (base, target, net_mode(check.get("adv"), check.get("dis"))):
        return False
    if not check["dice"]:
        return "reason" in check
    rest, told = (
        check.get("purpose") == "rest",
        check.get("rolled") if "reason" in check else check["outcome"],
    )
    return _thrown(event, [D100]) and (check["kept"], told) == checks.judge_check(
        check["dice"], target, mode, rules, "doomed" in check, rest
    )


def _damage_follows(sheet: Sheet, rules: Rules, taken: DamageTaken, next_events: Sequence[Event]) -> bool:
    ap, dr = (0, 0) if "direct" in taken else (sheet["ap"], sheet["dr"])
    hit = damage.absorb(
        taken["amount"],
        ap,
        dr + taken.get("cover_dr", 0),
        taken.get("cover", 0),
        "anti_armor" in taken,
        rules,
    )
    due: list[tuple[str, object]] = [("ap", damage.ap_left(ap, rules))] if hit.armor_destroyed else []
    if hit.through:
        health, wounds, _ = damage.lose_health(
            hit.through, sheet["health"], sheet["max_health"], sheet["wounds"], sheet["max_wounds"], rules
        )
        due += [("health", health)] if health is not None else []
        due += [("wounds", sheet["wounds"] + count + 1) for count in range(wounds)]
    return (ap, dr, hit.through) == (taken["ap"], taken["dr"], taken["through"]) and _begin_with(
        next_events, due
    )
