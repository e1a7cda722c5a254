"""The one function that decides a command."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ledger.deciding.decision import DECIDERS, Decision
from ledger.deciding.dice import Dice, Roller, source_named
from ledger.engine import names
from ledger.engine.command import Command, Judged, Rolling
from ledger.engine.event import Event, texts_in
from ledger.engine.fields import Seat
from ledger.engine.secret_options import MayBeSecret, Sealable
from ledger.engine.stored_command import WordMeanings
from ledger.engine.streams import COUNTER, SECRET, SHIP, stream_named
from ledger.engine.world import World
from ledger.errors import Refused
from ledger.game.campaign.model import RoundPassed, TimePassed
from ledger.game.campaign.rules.options import Rules
from ledger.game.core.model.character import OwedCalled
from ledger.game.core.model.owed import lacks_wound_type
from ledger.game.core.model.rolls import DiceRolled, PanicRolled
from ledger.game.secrets.model import SecretRevealed
from ledger.game.ships.model import ShipRolled, is_character
from ledger.words import comparable

if TYPE_CHECKING:
    from ledger.history.corrected import History


def dice_for(world: World, command: Command, roller: Roller, by: str | None = None) -> Dice:
    """Choose where a command's dice come from.

    The ledger rolls when told to, or in an `app` campaign when it is given no faces. In a `players` campaign
    it rolls whatever is secret or not the crew's. Outside an `app` campaign, one player (`by`) cannot make it
    roll for another.
    """
    if not isinstance(command, Rolling):
        return Dice()
    mode = world.campaign.state["dice"]
    if mode == "players" and not command.roll and not getattr(command, "secret", False):
        return Dice(command.dice, roller, own_dice=lambda who: _is_crew(world, who), totals=command.total)
    if by and command.roll and mode != "app":
        others = {sheet["id"] for sheet in world.crew()} - {by}
        return Dice(command.dice, roller, True, own_dice=others.__contains__, totals=command.total)
    rolls = command.roll or (not command.is_typed and mode != "table")
    return Dice(command.dice, roller if rolls else None, command.roll, totals=command.total)


def _is_crew(world: World, id: str) -> bool:
    party = world.party(id)
    if party is None or party["hidden"]:
        return False
    return bool(world.crew_aboard(party)) if party["kind"] == "ship" else party["kind"] == "player"


def decide(
    world: World,
    number: int,
    command: Command,
    dice: Dice,
    past: History | None,
    read: WordMeanings | None = None,
    revision: int | None = None,
    rules: Rules | None = None,
) -> Decision:
    """Decide a command as entry `number`, applying its events to `world` as they happen.

    The caller brackets this with `world.begin()` and `commit()` or `roll_back()`. For an entry that is
    decided again, `read` holds what its words meant and `revision` is its own.
    `rules` replaces those in force.
    """
    decision = Decision(world, number, dice, past, read or {}, revision)
    if rules is not None:
        decision.rules = rules
    if isinstance(command, MayBeSecret) and command.to is not None:
        decision.whisper_to(command.to)
    if isinstance(command, Sealable) and command.secret:
        DECIDERS[Sealable, ""](decision, command)
    else:
        carry_out(decision, command)
    if decision.about:
        _publish_labels(decision)
    if decision.readers and [stream_named(id).kind for id in decision.about] != [SECRET]:
        raise Refused("whisper_tells_more")
    if decision.readers and command.keep and (command.note or command.link):
        raise Refused("whisper_keeps_nothing")
    try:
        dice.finish()
    except Refused:
        _explain_left_over(decision)
        raise
    decision.secret = decision.secret or bool(decision.about)
    decision.shows_command = bool(decision.about) and _only_moves_counters(decision)
    if (decision.about or decision.replay) and not decision.shows_command:
        decision.withhold_reasons()
    return decision


def _publish_labels(decision: Decision) -> None:
    """Publish the prepared label of each hidden thing that a public event refers to."""
    hidden = filter(None, map(decision.world.party, sorted(decision.about)))
    waiting = [party for party in hidden if party["hidden"] and "label" in party]
    # Skip corrections. Their events restate other entries, which published their own labels.
    if not waiting or any(event.marker for event in decision.events):
        return
    shown = set(texts_in([event.data for event in decision.events if not event.hidden]))
    for party in waiting:
        label = decision.world.any_label_of(party["id"])
        # A character who boards a hidden ship has its label as their place.
        if party["id"] in shown or (party["kind"] == "ship" and label in shown):
            decision.publish_label(party, label, "met")


def _only_moves_counters(decision: Decision) -> bool:
    """Whether the entry is secret only because time passes while there is a secret counter."""
    secrets = decision.about | decision.replayed_secrets
    only_counters = all(stream_named(id).kind == COUNTER for id in secrets)
    return only_counters and passes_time(decision.events) and decision.applies("open_time")


def passes_time(events: Sequence[Event]) -> bool:
    kinds = {event.kind for event in events}
    return SecretRevealed not in kinds and not kinds.isdisjoint((TimePassed, RoundPassed))


def carry_out(decision: Decision, command: Command) -> None:
    """Apply the command's own rule, and all that follows from it."""
    if isinstance(command, Rolling) and command.close is not None:
        close = (
            [] if comparable(command.close) in names.NOBODY else decision.named(command.close, in_play=False)
        )
        if creatures := [sheet["name"] for sheet in close if sheet["kind"] != "player"]:
            raise Refused("not_crew", name=creatures)
        who = getattr(command, "who", None)
        actors = decision.parties(who, in_play=False) if who else decision.world.crew()
        decision.close = [
            [sheet["id"] for sheet in close],
            [s["id"] for s in actors if s["kind"] == "player"],
        ]
        decision.close_typed = True
    characters = decision.world.characters.values()
    if isinstance(command, Rolling) and any("away" in other.state for other in characters):
        _call_on_actors(decision, command)
    _decider_of(decision, command)(decision, command)
    while decision.afterwards:
        decision.run([decision.afterwards.pop(0)])


def _call_on_actors(decision: Decision, command: Rolling) -> None:
    """Check that whoever makes the command's roll, or helps a ship with it, is in the scene."""
    for name, typed in vars(command).items():
        acts = name == "who" and (isinstance(command, Judged) or command.fields[name].seat is Seat.ACTOR)
        for party in decision.parties(typed) if acts or name == "by" else ():
            # Acting brings an away creature back in a public event, which would give a secret roll away.
            if is_character(party) and not (party["kind"] == "creature" and vars(command).get("secret")):
                decision.take_part(party)


def _decider_of(decision: Decision, command: Command) -> Callable[[Decision, Command], None]:
    if for_ships := DECIDERS.get((type(command), SHIP)):
        given = vars(command)
        if SHIP in [stream_named(id).kind for id in decision.ids(given["who"])]:
            return for_ships
        if "by" in given:
            raise Refused("by_is_for_ships")
    return DECIDERS[type(command), ""]


def _explain_left_over(decision: Decision) -> None:
    """Raise a more helpful error for an unused face, if the events suggest why it was thrown.

    The usual causes are a Wound with no type, a Check that fails without a roll, and a [+] and [-] that
    cancel.
    """
    for event in decision.events:
        if (called := event.of(OwedCalled)) and called["after"] and lacks_wound_type(called["after"]["step"]):
            raise Refused("needs_wound_type", name=decision.world.name_of(event.who or "")) from None
    for event in decision.events:
        if "unrolled" in event.data:
            raise Refused("offline_takes_no_die", name=decision.world.name_of(event.who or "")) from None
        roll = event.check or event.of(PanicRolled) or event.of(ShipRolled) or event.of(DiceRolled)
        if roll and "adv" in roll and "dis" in roll:
            adv, dis = (
                [source_named(source) for source in sources] for sources in (roll["adv"], roll["dis"])
            )
            raise Refused("marks_cancel", adv=adv, dis=dis) from None
