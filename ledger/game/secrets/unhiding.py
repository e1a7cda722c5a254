"""Making a hidden creature, ship, counter or thread public."""

from __future__ import annotations

from ledger.deciding.decision import Decision
from ledger.errors import Refused
from ledger.game.core.model.character import CharacterMoved, CharacterRevealed
from ledger.game.core.rules.terms import plain
from ledger.game.counters.decide import find_counter
from ledger.game.counters.model import Counter, CounterRemoved, CounterRevealed, CounterState
from ledger.game.ships.model import Party, ShipRevealed
from ledger.game.threads.model import Thread, ThreadReplaced, ThreadRevealed, ThreadState

Hideable = Party | CounterState | ThreadState


def hideable(decision: Decision, id: str) -> Hideable | None:
    """Look one up by id. Unlike `decision.party`, this does not make the entry secret."""
    world = decision.world
    return world.party(id) or world.state_of(Counter, id) or world.state_of(Thread, id)


def hideable_named(decision: Decision, typed: str) -> Hideable:
    # Looking up a counter stores the word's meaning in the entry, which would reveal that a counter exists.
    secret = [plain(counter["name"]) for counter in decision.world.counters() if counter["hidden"]]
    asked = f"counter:{typed}" in decision.known or (
        plain(typed) in secret and f"who:{typed}" not in decision.known
    )
    counter = find_counter(decision, typed, exactly=True) if asked else None
    return counter if counter and counter["hidden"] else decision.one_party(typed, in_play=False)


def unhide(decision: Decision, state: Hideable) -> None:
    """Reveal an aggregate. A hidden stream cannot become public, so a new public one replaces it."""
    if not state["hidden"]:
        raise Refused("not_hidden", name=state["name"])
    public = {"state": {**state, "hidden": False}}
    if party := decision.world.party(state["id"]):
        decision.append(state["id"], ShipRevealed if party["kind"] == "ship" else CharacterRevealed, public)
        decision.change_field(party, "void", True, cause="revealed")
        # Those aboard have the ship's label as their place. Give them its name, as later boarders will have.
        for sheet in decision.world.aboard(party) if party["kind"] == "ship" else ():
            if not sheet["hidden"] and sheet["place"] != party["name"]:
                decision.emit(
                    sheet, CharacterMoved, before=sheet["place"], after=party["name"], cause="renamed"
                )
    elif decision.world.state_of(Thread, state["id"]):
        decision.append(state["id"], ThreadRevealed, public)
        decision.change(state, ThreadReplaced, True, "revealed")
    else:
        decision.append(state["id"], CounterRevealed, public)
        decision.change(state, CounterRemoved, True, "revealed")
