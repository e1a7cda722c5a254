"""The one function that decides a command."""

from __future__ import annotations

from collections.abc import Callable

from ledger.deciding import homes
from ledger.deciding.dice import Dice, Roller, source_named
from ledger.deciding.turn import DECIDERS, SHIP_DECIDERS, Turn
from ledger.domain import names
from ledger.domain.commands.base import Command, Rolling
from ledger.domain.events.characters import OwedCalled
from ledger.domain.events.rolls import DiceRolled, PanicRolled
from ledger.domain.events.ships import ShipRolled
from ledger.domain.steps import lacks_wound_type
from ledger.domain.stored_command import Reading
from ledger.domain.streams import SHIP, stream_named
from ledger.domain.world import World
from ledger.errors import Refused
from ledger.history.corrected import History
from ledger.rules.options import Rules
from ledger.words import comparable

_FOR_SHIPS_TOO = frozenset(words for commands in homes.OF_SHIP_COMMANDS.values() for words in commands)


def dice_for(world: World, command: Command, roller: Roller, by: str | None = None) -> Dice:
    """The ledger rolls when told to, or in an `app` campaign when it is given no faces.

    In a `players` campaign it rolls whatever is secret or not the crew's.
    Outside an `app` campaign, the player `by` has it roll nothing for another player.
    """
    if not isinstance(command, Rolling):
        return Dice()
    mode = world.campaign.state["dice"]
    if mode == "players" and not command.roll and not getattr(command, "secret", False):
        return Dice(command.dice, roller, own_dice=lambda who: _is_crew(world, who))
    if by and command.roll and mode != "app":
        others = {sheet["id"] for sheet in world.crew()} - {by}
        return Dice(command.dice, roller, True, own_dice=others.__contains__)
    rolls = command.roll or (not command.dice and mode != "table")
    return Dice(command.dice, roller if rolls else None, command.roll)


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
    read: Reading | None = None,
    revision: int | None = None,
    rules: Rules | None = None,
) -> Turn:
    """Decide a command as entry `number`, applying its events to `world` as they happen.

    The caller brackets this with `world.begin()` and `commit()` or `roll_back()`. For an entry that is
    decided again, `read` holds what its words meant and `revision` is its own.
    `rules` replaces those in force.
    """
    turn = Turn(world, number, dice, past, read or {}, revision)
    if rules is not None:
        turn.rules = rules
    if isinstance(command, Rolling) and command.close is not None:
        close = [] if comparable(command.close) in names.NOBODY else turn.named(command.close, in_play=False)
        if creatures := [sheet["name"] for sheet in close if sheet["kind"] != "player"]:
            raise Refused("not_crew", name=creatures)
        who = getattr(command, "who", None)
        actors = turn.parties(who, in_play=False) if who else turn.world.crew()
        turn.close = [[sheet["id"] for sheet in close], [s["id"] for s in actors if s["kind"] == "player"]]
        turn.close_typed = True
    _decider_of(turn, command)(turn, command)
    while turn.afterwards:
        turn.run([turn.afterwards.pop(0)])
    try:
        dice.finish()
    except Refused:
        _explain_left_over(turn)
        raise
    turn.secret = turn.secret or bool(turn.about)
    if turn.about or turn.replay:
        turn.withhold_reasons()
    return turn


def _decider_of(turn: Turn, command: Command) -> Callable[[Turn, Command], None]:
    deciders, modules = DECIDERS, homes.OF_COMMANDS
    if command.words in _FOR_SHIPS_TOO:
        fields = vars(command)
        if SHIP in [stream_named(id).kind for id in turn.ids(fields["who"])]:
            deciders, modules = SHIP_DECIDERS, homes.OF_SHIP_COMMANDS
        elif "by" in fields:
            raise Refused("by_is_for_ships")
    if type(command) not in deciders:
        homes.load(command.words, modules)
    return deciders[type(command)]


def _explain_left_over(turn: Turn) -> None:
    """A face that nothing asked for was most likely thrown for a Wound that was given no type.

    Or it was thrown for a Check that fails unrolled, or for a [+] or [-] that another cancelled.
    """
    for event in turn.events:
        if (called := event.of(OwedCalled)) and called["after"] and lacks_wound_type(called["after"]["step"]):
            raise Refused("needs_wound_type", name=turn.world.name_of(event.who or "")) from None
    for event in turn.events:
        if "unrolled" in event.data:
            raise Refused("offline_takes_no_die", name=turn.world.name_of(event.who or "")) from None
        roll = event.check or event.of(PanicRolled) or event.of(ShipRolled) or event.of(DiceRolled)
        if roll and "adv" in roll and "dis" in roll:
            adv, dis = (
                [source_named(source) for source in sources] for sources in (roll["adv"], roll["dis"])
            )
            raise Refused("marks_cancel", adv=adv, dis=dis) from None
