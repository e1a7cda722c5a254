"""Where a roll's [+] and [-] come from."""

from __future__ import annotations

from ledger.deciding.decision import Decision
from ledger.engine.stored_types import without_empty
from ledger.game.core.model.character import ConditionRemoved, Sheet, has_condition, in_order
from ledger.game.core.model.owed import Asking
from ledger.game.core.model.rolls import Advantage, Sources
from ledger.game.core.rules.dice import net_mode
from ledger.game.core.rules.terms import Mode

_ASKED = frozenset(("adv", "dis", "trauma"))


def wardens(adv: bool | None, dis: bool | None) -> Sources:
    """The [+] and [-] that the Warden gave."""
    return without_empty(Sources(adv=["warden"] if adv else [], dis=["warden"] if dis else []))


def androids_near(decision: Decision, sheet: Sheet, asked: Asking) -> list[str]:
    """The ids of the Close androids. An owed roll keeps its original list unless `--close` is typed."""
    if "androids" in asked and not decision.close_typed:
        return asked["androids"]
    return [other["id"] for other in decision.crew_of(sheet, close=True) if other["class"] == "android"]


def advantage_of(decision: Decision, sheet: Sheet, asked: Asking, *scopes: str) -> Advantage:
    automatic: list[tuple[Mode, str]] = []
    spent = []
    if bearing := {key: c for key, c in sheet["conditions"].items() if "on" in c}:
        for key, condition in in_order(bearing):
            if not set(condition["on"]).isdisjoint(scopes):
                automatic.append((condition["mode"], f"condition:{condition['id']}"))
                if condition.get("once"):
                    spent.append(key)
    if armor := decision.rules["armor"].get(sheet["armor"] or ""):
        for stat, mode in armor.get("modes", {}).items():
            if stat in scopes:
                automatic.append((mode, f"armor:{sheet['armor']}"))
    if "fear" in scopes and sheet["kind"] == "player":
        automatic += [("dis", f"android:{id}") for id in androids_near(decision, sheet, asked)]
    if "awkward" in asked:
        automatic.append(("dis", f"weapon:{asked['awkward']}"))
    if "loyalty" in scopes and "wages" in sheet and has_condition(sheet, "unpaid"):
        automatic.append(("dis", "condition:unpaid"))
    return net_advantage(asked, automatic, spent)


def net_advantage(asked: Asking, automatic: list[tuple[Mode, str]], spent: list[str]) -> Advantage:
    """Combine the [+] and [-] that were asked for with the `automatic` ones, keeping their sources."""
    if "imposed" in asked:
        automatic = [*automatic, *asked["imposed"].items()]
    if not automatic and _ASKED.isdisjoint(asked):
        return {}
    found: Advantage = {"adv": [], "dis": [], "set_aside": [], "spent": spent}
    found = {**found, **wardens(asked.get("adv"), asked.get("dis"))}
    if asked.get("trauma"):
        found["adv"].append("trauma")
    for mode, source in automatic:
        if asked.get("straight"):
            found["set_aside"].append(source)
        elif source not in found[mode]:
            found[mode].append(source)
    if net := net_mode(found["adv"], found["dis"]):
        found["mode"] = net
    return without_empty(found)


def use_up(decision: Decision, sheet: Sheet, advantage: Advantage) -> None:
    for key in advantage.get("spent", ()):
        if key in sheet["conditions"]:
            decision.put(sheet, ConditionRemoved, key, None, cause="used")
