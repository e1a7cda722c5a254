"""Using an item, and the overdose that a drug risks."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated, ClassVar

from ledger.deciding.decision import Decision, decides, step
from ledger.deciding.steps import DoseStep, Task
from ledger.engine.command import Rolling
from ledger.engine.event import each
from ledger.engine.fields import Actor, HeldWeapon, Holds, Open, Prose, Who
from ledger.errors import Refused
from ledger.game.campaign.model import TimePassed
from ledger.game.core.effects import effects_of
from ledger.game.core.model.character import ConditionAdded, Sheet, WeaponChanged
from ledger.game.core.model.owed import OverdoseStep
from ledger.game.core.model.rolls import Thrown
from ledger.game.core.overruling import overrule
from ledger.game.core.rules import terms
from ledger.game.core.rules.checks import overdoses
from ledger.game.core.rules.dice import DAY, ROW_D10, Die, parse_amount
from ledger.game.gear import inventory
from ledger.game.gear.described import single_item
from ledger.game.gear.equipment import gun_named, reload, weapon_named
from ledger.game.gear.model import DoseTaken, ItemUsed, OverdoseRolled
from ledger.game.gear.rules.armory import Weapon
from ledger.game.ships.model import Party, is_character
from ledger.words import Term


class Stimpak(Rolling, words="stimpak"):
    options_since: ClassVar = {"reason": 2}
    who: Who
    _: KW_ONLY
    reason: Prose | None = None


@decides(Stimpak)
def _call_stimpak(decision: Decision, command: Stimpak) -> None:
    sheets = decision.group(command.who)
    for sheet in sheets:
        if inventory.is_counted(sheet, "stimpak"):
            inventory.spend(decision, sheet, "stimpak", "used", command.reason)
    decision.run_for(sheets, DoseStep(do="dose", item="stimpak"))


class Use(Rolling, words="use", since=2):
    who: Actor[Who]
    item: Open[Annotated[str, Holds("item", terms=("gear",))]]
    _: KW_ONLY
    on: Open[Who | None] = None
    # For a magazine or a smart-link.
    weapon: Open[HeldWeapon | None] = None
    reason: Prose | None = None


@decides(Use)
def _use(decision: Decision, command: Use) -> None:
    named = None if command.on is None else decision.group(command.on)
    doses: list[Task] = []
    for party in decision.parties(command.who):
        id = inventory.held_item_named(decision, party, single_item(decision, command.item, party).name)
        item = inventory.listed(decision, id)
        if _is_gear(decision, party, id):
            raise Refused("not_for_using", item=terms.item_term(id))
        targets = named or ([party] if is_character(party) and not item.get("aimed") else [])
        needs_target = item.get("effects") or "bonus" in item or id == "magazine"
        wasted = needs_target and not targets and inventory.held(decision, party, id)
        if wasted and decision.applies("wasted_spending"):
            unaimed = Refused("use_needs_target", item=terms.item_term(id))
            overrule(decision, party, "no_target", command.reason, unaimed)
        decision.emit(party, ItemUsed, id=id, on=[sheet["id"] for sheet in targets])
        if item.get("kept") and not inventory.held(decision, party, id):
            overrule(decision, party, "item", command.reason, inventory.lacks(decision, party, id))
        # An aimed item is spent once, however many it hits. Any other is spent once for each target.
        spent = 0 if item.get("kept") else 1 if item.get("aimed") else max(1, len(targets))
        inventory.check_shares(decision, party, id, 1, spent, command.reason)
        for _ in range(spent):
            inventory.spend(decision, party, id, "used", command.reason)
        for sheet in targets:
            if id == "magazine":
                reload(decision, sheet, gun_named(decision, sheet, command.weapon), command.reason)
            elif "bonus" in item:
                _link(decision, sheet, weapon_named(decision, sheet, command.weapon), item["bonus"])
            doses.append((sheet, DoseStep(do="dose", item=id)))
    decision.run(doses)


def _is_gear(decision: Decision, party: Party, id: str) -> bool:
    stock = party.get("items", {}).get(id)
    ready = inventory.held(decision, party, id) > inventory.in_stock(party, id)
    return bool(ready or inventory.weapon_in(decision, id, stock) or inventory.armor_in(decision, id, stock))


def _link(decision: Decision, sheet: Sheet, id: str, bonus: int) -> None:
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
    decision.put(sheet, WeaponChanged, id, linked, "equipped")


@step(DoseStep)
def _dose(decision: Decision, sheet: Sheet, step: DoseStep) -> list[Task]:
    id, now = step["item"], decision.world.clock
    item = inventory.listed(decision, id)
    if item.get("drug") and decision.applies("longer_sheets"):
        doses = [*(then for then in sheet.get("doses", {}).get(id, ()) if now - then < DAY), now]
        decision.put(sheet, DoseTaken, id, doses)
        if len(doses) > 1:
            decision.afterwards.append((sheet, OverdoseStep(do="overdose", drug=id, doses=len(doses))))
    elif item.get("drug") and _had_stimpak_today(decision, sheet):
        decision.applies("overdose")
    return effects_of(decision, sheet, item.get("effects", ()), id if id == "stimpak" else f"gear:{id}")


def _had_stimpak_today(decision: Decision, sheet: Sheet) -> bool:
    """Search the log, since revision 1 sheets kept no doses. An audit needs it to list affected entries."""
    waited = decision.world.campaign.state["waited"]
    for number in range(decision.number - 1, 1, -1):
        entry = decision.past.corrected(decision.past.entry(number))
        events = entry.events if entry else ()
        if any(waited - passed["before"] >= DAY for passed in each(events, TimePassed)):
            return False
        for added in each((event for event in events if event.who == sheet["id"]), ConditionAdded):
            if added.get("cause") == "stimpak" and added["after"]:
                return decision.world.clock - added["after"]["since"] < DAY
    return False


@step(OverdoseStep)
def _overdose(decision: Decision, sheet: Sheet, step: OverdoseStep) -> list[Task]:
    def judge(thrown: Thrown) -> OverdoseRolled:
        overdosed = overdoses(thrown["dice"][0], step["doses"])
        return {**thrown, "drug": step["drug"], "doses": step["doses"], "overdosed": overdosed}

    die = Die(10) if decision.rules["overdose_die"] == "from_one" else ROW_D10
    rolled = decision.roll(sheet["id"], OverdoseRolled, {}, [die], judge)
    if rolled is None:
        decision.owe(sheet, "effect", step)
        return []
    decision.emit(sheet, OverdoseRolled, **rolled)
    return [(sheet, {"do": "death_save", "cause": "overdose"})] if rolled["overdosed"] else []
