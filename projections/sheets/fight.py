"""How a fight stands: its round, who is in it and who has acted.

This is read from the fight's entries as corrected, so a reader learns only what those entries show them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.world import World
from ledger.game.campaign.model import RoundPassed
from ledger.game.combat.model import FightStarted, FoeJoined, ShotsFired
from ledger.game.core.model.character import Sheet, WeaponChanged
from ledger.game.core.model.harm import AttackMade, DamageTaken
from ledger.game.core.model.rolls import CheckRolled
from ledger.game.core.rules.checks import SUCCESSES
from ledger.game.gear.model import ItemUsed
from ledger.history.corrected import History

if TYPE_CHECKING:
    from projections.sheets.json_types import FightJson

_PAGE = 25
# A fight that nobody ends must not slow the board down, so only this many of its last entries are read.
_LONGEST = 300


class Fighter(NamedTuple):
    id: str
    name: str
    foe: bool
    acted: bool
    # They do not act in this round.
    surprised: bool


class Standing(NamedTuple):
    round: int
    strict: bool
    order: list[Fighter]
    # The places of those who are fighting. It is empty if nothing says where the fight is.
    places: set[str | None]


class _Tally:
    """What the events of a fight say about who takes part, by id."""

    def __init__(self, known: Mapping[str, Sheet]) -> None:
        self._known = known
        self.foes: set[str] = set()
        self.engaged: set[str] = set()
        self.acted: set[str] = set()
        self.surprised: set[str] = set()
        self.first: set[str] = set()

    def _is_creature(self, id: str) -> bool:
        return id not in self._known or self._known[id]["kind"] == "creature"

    def add(self, event: Event) -> None:
        who = event.who or ""
        # Ignore a secret roll for a crewmate, or the board would show that they had acted.
        if event.hidden and not (who in self._known and self._is_creature(who)):
            return
        check, hit, weapon = event.check, event.of(DamageTaken), event.of(WeaponChanged)
        purpose = check.get("purpose") if check else None
        if event.kind is RoundPassed:
            self.acted.clear()
        elif event.kind is FoeJoined:
            self.foes.add(who)
        elif attack := event.of(AttackMade):
            for target in (attack["foe"], *attack.get("also", ())):
                self._blow(who, target)
        elif hit and "by" in hit and "cause" not in hit and hit["by"] not in self._known:
            # The damage is all that players see of a hidden creature's attack.
            self._blow(hit["by"], who)
        elif check and purpose == "surprise" and check["outcome"] not in SUCCESSES:
            self.surprised.add(who)
        elif check and purpose == "turn_order" and check["outcome"] in SUCCESSES:
            self.first.add(who)
        elif (
            event.kind in (ShotsFired, ItemUsed)
            or (event.kind is CheckRolled and not purpose)
            or (weapon and weapon.get("cause") == "reloaded")
        ):
            self.acted.add(who)

    def _blow(self, attacker: str, target: str) -> None:
        self.acted.add(attacker)
        self.engaged.update((attacker, target))
        if self._is_creature(attacker) != self._is_creature(target):
            self.foes.add(attacker if self._is_creature(attacker) else target)


def _entries_backwards(history: History, last: int) -> Iterator[Entry]:
    """The fight's entries, from the latest back to the one that started it."""
    for end in range(last, max(0, last - _LONGEST), -_PAGE):
        for entry in reversed([*history.told(max(1, end - _PAGE + 1), end)]):
            yield entry
            if any(started["before"] is None for started in each(entry.events, FightStarted)):
                return


def labelled(world: World) -> dict[str, str]:
    """The labels of the creatures and ships that are still hidden. Each stays after a secret death."""
    labels = world.campaign.state.get("labels", {})
    return {id: label for id, label in labels.items() if not (a := world.aggregate(id)) or a.state["void"]}


def standing_of(world: World, history: History, secrets: bool) -> Standing | None:
    """None outside a fight. Without `secrets`, a hidden creature appears only if players have its label."""
    state = world.campaign.state
    if (fight := state.get("fight")) is None:
        return None
    known = {sheet["id"]: sheet for sheet in world.sheets() if secrets or not sheet["hidden"]}
    tally, round = _Tally(known), state["round"] - fight["began"] + 1
    tally.foes.update(fight.get("foes", ()))
    for entry in reversed([*_entries_backwards(history, world.entry)]):
        for event in entry.events:
            tally.add(event)
    engaged = tally.engaged | tally.foes
    present = [sheet for sheet in known.values() if sheet["status"] == "active" and "away" not in sheet]
    crew = [sheet for sheet in present if sheet["kind"] != "creature"]
    places = {s["place"] for s in known.values() if s["id"] in engaged} & {s["place"] for s in crew}
    names = {
        sheet["id"]: sheet["name"]
        for sheet in present
        if sheet["id"] in engaged or (sheet in crew and (not places or sheet["place"] in places))
    }
    if not secrets:
        names.update((id, label) for id, label in labelled(world).items() if id in engaged)
    order = [
        Fighter(id, name, id in tally.foes, id in tally.acted, round == 1 and id in tally.surprised)
        for id, name in names.items()
    ]
    strict = "strict" in fight
    order.sort(key=lambda one: 1 if one.foe else 2 if strict and one.id not in tally.first else 0)
    return Standing(round, strict, order, places)


def fight_json(standing: Standing) -> FightJson:
    """The fight as JSON. A surprised character who has not acted is left out of the order."""
    acting = [one for one in standing.order if one.acted or not one.surprised]
    return {"round": standing.round, "order": [{"name": one.name, "acted": one.acted} for one in acting]}
