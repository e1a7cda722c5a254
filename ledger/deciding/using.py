"""Using an item, and the overdose that a drug risks."""

from __future__ import annotations

from ledger.deciding import inventory
from ledger.deciding.described import single_item
from ledger.deciding.effects import effects_of
from ledger.deciding.equipment import reload, weapon_named
from ledger.deciding.overruling import overrule
from ledger.deciding.steps import DoseStep, Task
from ledger.deciding.turn import Turn, decides, step
from ledger.domain.character import Sheet
from ledger.domain.commands.gear import Use
from ledger.domain.commands.harm import Stimpak
from ledger.domain.events import each
from ledger.domain.events.campaign import TimePassed
from ledger.domain.events.characters import ConditionAdded, WeaponChanged
from ledger.domain.events.holdings import DoseTaken, ItemUsed, OverdoseRolled
from ledger.domain.events.rolls import Thrown
from ledger.domain.ship import Party
from ledger.domain.steps import OverdoseStep
from ledger.errors import Refused
from ledger.rules import terms
from ledger.rules.checks import overdoses
from ledger.rules.dice import DAY, ROW_D10, Die, parse_amount
from ledger.rules.gear import Weapon
from ledger.words import Term


@decides(Stimpak)
def _call_stimpak(turn: Turn, command: Stimpak) -> None:
    sheets = turn.group(command.who)
    for sheet in sheets:
        if inventory.is_counted(sheet, "stimpak"):
            inventory.spend(turn, sheet, "stimpak", "used", command.reason)
    turn.run_for(sheets, DoseStep(do="dose", item="stimpak"))


@decides(Use)
def _use(turn: Turn, command: Use) -> None:
    named = None if command.on is None else turn.group(command.on)
    doses: list[Task] = []
    for party in turn.parties(command.who):
        id = inventory.held_item_named(turn, party, single_item(turn, command.item, party).name)
        item = inventory.listed(turn, id)
        if _is_gear(turn, party, id):
            raise Refused("not_for_using", item=terms.item_term(id))
        targets = named or ([] if party["kind"] == "ship" or item.get("aimed") else [party])
        needs_target = item.get("effects") or "bonus" in item or id == "magazine"
        wasted = needs_target and not targets and inventory.held(turn, party, id)
        if wasted and turn.mended("wasted_spending"):
            unaimed = Refused("use_needs_target", item=terms.item_term(id))
            overrule(turn, party, "no_target", command.reason, unaimed)
        turn.emit(party, ItemUsed, id=id, on=[sheet["id"] for sheet in targets])
        if item.get("kept") and not inventory.held(turn, party, id):
            overrule(turn, party, "item", command.reason, inventory.lacks(turn, party, id))
        # One charge is enough for a blast, and anything else takes one for each.
        spent = 0 if item.get("kept") else 1 if item.get("aimed") else max(1, len(targets))
        inventory.check_shares(turn, party, id, 1, spent, command.reason)
        for _ in range(spent):
            inventory.spend(turn, party, id, "used", command.reason)
        for sheet in targets:
            if id == "magazine":
                reload(turn, sheet, weapon_named(turn, sheet, command.weapon), command.reason)
            elif "bonus" in item:
                _link(turn, sheet, weapon_named(turn, sheet, command.weapon), item["bonus"])
            doses.append((sheet, DoseStep(do="dose", item=id)))
    turn.run(doses)


def _is_gear(turn: Turn, party: Party, id: str) -> bool:
    stock = party.get("items", {}).get(id)
    ready = inventory.held(turn, party, id) > inventory.in_stock(party, id)
    return bool(ready or inventory.weapon_in(turn, id, stock) or inventory.armor_in(turn, id, stock))


def _link(turn: Turn, sheet: Sheet, id: str, bonus: int) -> None:
    weapon = sheet["weapons"].get(id)
    if weapon is None or weapon["range"] == "adjacent" or "linked" in weapon or "wounds" in weapon:
        raise Refused("cannot_link", name=sheet["name"], weapon=Term("weapon", id))

    def raised(damage: str) -> str:
        amount = parse_amount(damage)
        if amount.times != 1:
            raise Refused("cannot_link", name=sheet["name"], weapon=Term("weapon", id))
        return f"{amount.text}+{bonus}" + {"adv": "[+]", "dis": "[-]", None: ""}[amount.mode]

    linked: Weapon = {**weapon, "damage": raised(weapon["damage"]), "linked": True}
    if "damage_at" in weapon:
        linked["damage_at"] = {band: raised(damage) for band, damage in weapon["damage_at"].items()}
    turn.put(sheet, WeaponChanged, id, linked, "equipped")


@step(DoseStep)
def _dose(turn: Turn, sheet: Sheet, step: DoseStep) -> list[Task]:
    id, now = step["item"], turn.world.clock
    item = inventory.listed(turn, id)
    if item.get("drug") and turn.mended("longer_sheets"):
        doses = [*(then for then in sheet.get("doses", {}).get(id, ()) if now - then < DAY), now]
        turn.put(sheet, DoseTaken, id, doses)
        if len(doses) > 1:
            turn.afterwards.append((sheet, OverdoseStep(do="overdose", drug=id, doses=len(doses))))
    elif item.get("drug") and _had_stimpak_today(turn, sheet):
        turn.mended("overdose")
    return effects_of(turn, sheet, item.get("effects", ()), id if id == "stimpak" else f"gear:{id}")


def _had_stimpak_today(turn: Turn, sheet: Sheet) -> bool:
    """Before sheets kept their doses only the log can say, so that an audit lists the right entries."""
    waited = turn.world.campaign.state["waited"]
    for number in range(turn.number - 1, 1, -1):
        entry = turn.past.corrected(turn.past.entry(number))
        events = entry.events if entry else ()
        if any(waited - passed["before"] >= DAY for passed in each(events, TimePassed)):
            return False
        for added in each((event for event in events if event.who == sheet["id"]), ConditionAdded):
            if added.get("cause") == "stimpak" and added["after"]:
                return turn.world.clock - added["after"]["since"] < DAY
    return False


@step(OverdoseStep)
def _overdose(turn: Turn, sheet: Sheet, step: OverdoseStep) -> list[Task]:
    def judge(thrown: Thrown) -> OverdoseRolled:
        overdosed = overdoses(thrown["dice"][0], step["doses"])
        return {**thrown, "drug": step["drug"], "doses": step["doses"], "overdosed": overdosed}

    die = Die(10) if turn.rules["overdose_die"] == "from_one" else ROW_D10
    rolled = turn.roll(sheet["id"], OverdoseRolled, {}, [die], judge)
    if rolled is None:
        turn.owe(sheet, "effect", step)
        return []
    turn.emit(sheet, OverdoseRolled, **rolled)
    return [(sheet, {"do": "death_save", "cause": "overdose"})] if rolled["overdosed"] else []
