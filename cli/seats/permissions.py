"""What a seat may do. A field is forbidden unless its type allows it, so new commands start forbidden."""

from collections import Counter

from ledger import Refused
from ledger.deciding.decision import Decision
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.event import each
from ledger.engine.fields import Seat
from ledger.engine.world import World
from ledger.errors import excerpt
from ledger.game.campaign.model import TimePassed
from ledger.game.core.model.character import Sheet
from ledger.game.core.model.harm import AttackMade
from ledger.game.core.model.rolls import DiceRolled
from ledger.game.core.rules.terms import item_term
from ledger.game.core.settling import Settle
from ledger.game.gear.described import described
from ledger.game.gear.inventory import belongings, held
from ledger.game.gear.trade import Buy
from ledger.game.money.model import CreditsMoved
from ledger.game.money.payments import Pay
from ledger.game.ships.model import Party
from ledger.words import Cited
from projections.telling.command_lines import flag_of


class Forbidden(Refused):
    """The seat is not allowed to do this."""


def is_open_to_seats(kind: type[Command]) -> bool:
    return bool(kind.positional) and all(kind.fields[name].seat for name in kind.positional)


def allowed(world: World, own: Sheet, command: Command) -> Command:
    """Refuse a command that the seat may not give, or return it with exact names. `world` is the players'."""
    fields, given = command.fields, vars(command)
    if not is_open_to_seats(type(command)):
        raise Forbidden("cli.warden_only", command=Cited(command.words))
    for name in given:
        if fields[name].seat is None:
            raise Forbidden("cli.warden_only", command=Cited(f"{command.words} {flag_of(name)}"))
    if isinstance(command, Buy) and "shop" not in world.campaign.state:
        raise Forbidden("serve.no_shop")
    named = {name: _one_name(world, typed) for name, typed in given.items() if fields[name].names_someone}
    for name, field in fields.items():
        if field.seat is Seat.SOURCE and _takes_from_store(world, own, named.get("who"), named.get(name)):
            continue
        must_be_own = field.seat in (Seat.ACTOR, Seat.SOURCE) or (field.seat is Seat.OWN and name in given)
        if must_be_own and named.get(name) != own["name"]:
            raise Forbidden("serve.not_yours", name=own["name"])
    return command.replace(**named)


def stores_of(world: World, own: Sheet) -> list[Party]:
    """The stashes and the ship that a player may take from."""
    return [*world.stashes(), *(ship for ship in world.ships() if own in world.aboard(ship))]


def _takes_from_store(world: World, own: Sheet, taker: str | None, giver: str | None) -> bool:
    return taker == own["name"] and giver in [store["name"] for store in stores_of(world, own)]


def _one_name(world: World, typed: str) -> str:
    """Resolve to an exact name, so that the ledger cannot match it to a hidden creature instead."""
    if names.is_everyone(typed) or len(ids := names.resolve_group(world, typed)) > 1:
        raise Forbidden("serve.no_groups")
    named = world.aggregate(ids[0])
    if named is None or named.is_gone():
        raise Refused("cli.dead_creature", text=excerpt(typed))
    return world.name_of(ids[0]) or typed


def check_outcome(world: World, own: Sheet, command: Command, decision: Decision) -> None:
    """Refuse the forbidden effects that only a rehearsal shows. `world` and `own` are from before it."""
    events = decision.events
    # The rules let the Warden have anyone fire any listed weapon. A seat must already have the weapon.
    lacking = [made["weapon"] for made in each(events, AttackMade) if made["weapon"] != "unarmed"]
    lacking = [id for id in lacking if id not in own["weapons"] and not held(decision, own, id)]
    if lacking:
        raise Forbidden("serve.refusal.has_none", name=own["name"], item=item_term(lacking[0]))
    if isinstance(command, Buy):
        # Details after the name would change the item's figures while keeping the listed price.
        item = described(decision, command.item)
        if item.weapon or item.armor or item.unread:
            raise Forbidden("serve.as_listed")
    # Gear that comes from an owed roll, such as a ship's reward, was granted by the Warden.
    elif not isinstance(command, Settle) and (
        made := _gear(decision, decision.world) - _gear(decision, world)
    ):
        raise Forbidden("serve.makes_gear", item=item_term(min(made)))
    # A sum with dice would make the payee owe a roll, and paying 0 counts as a contractor's missed payday.
    if isinstance(command, Pay) and (not any(each(events, CreditsMoved)) or any(each(events, DiceRolled))):
        raise Refused("serve.plain_sum")
    others = {sheet["id"] for sheet in world.crew()} - {own["id"]}
    unseen = False
    for event in events:
        # After a hidden creature is hit or time passes, the next face may go to a secret roll.
        unseen = unseen or bool(event.of(TimePassed) or (event.who and world.name_of(event.who) is None))
        if (unseen or event.who in others) and (thrown := event.thrown) and thrown["source"] == "table":
            raise Forbidden("serve.others_dice")


def _gear(decision: Decision, world: World) -> Counter[str]:
    """How many of each thing there are, whoever has them."""
    total: Counter[str] = Counter()
    for party in world.parties():
        total.update({id: held(decision, party, id) for id in belongings(decision, party)})
    return total
