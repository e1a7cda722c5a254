"""Attacks, damage, Wounds, death and healing."""

from ledger.engine.event import each
from ledger.game.core.model.character import OwedSettled, StatusChanged
from ledger.game.core.model.harm import (
    ArmorDestroyed,
    AttackMade,
    DamageTaken,
    HealthChanged,
    WoundHealed,
    WoundTaken,
)
from ledger.game.core.model.rolls import DeathSaveRolled, WoundRolled
from ledger.game.core.rules.effects import Caused
from projections.recap.story.clauses import Clause, Weight
from projections.recap.story.draft import Draft, tells

FALLEN = ("down", "unconscious", "dying", "comatose")


def attacker(damage: Caused) -> str | None:
    """With a cause, `by` is whose Panic or Wound it came from."""
    return None if "cause" in damage else damage.get("by")


def aim(draft: Draft, key: str, foes: list[str]) -> Clause:
    clause = draft.say(key, foe=[draft.wording.name(id) for id in foes])
    clause.targets = foes
    return clause


@tells(AttackMade)
def _attack(draft: Draft, attack: AttackMade) -> None:
    aim(draft, "attacks", [attack["foe"], *attack.get("also", ())])
    if attack["weapon"] != "attack":
        draft.figure(draft.words.term("weapon", attack["weapon"]))


def hit_by(draft: Draft, by: str | None) -> None:
    """Name an attacker whose Check is the Warden's secret, or was made in an earlier entry."""
    if by and not any(c.who == by and draft.who in c.targets for c in draft.sentences[-1].clauses):
        owed = (change["before"] for change in each(draft.entry.events, OwedSettled))
        late = any(item and item["step"]["do"] in ("strike", "ship_amount") for item in owed)
        aim(draft, "finishes" if late else "strike.success", [draft.who or ""]).who = by


@tells(DamageTaken)
def _damage(draft: Draft, damage: DamageTaken) -> None:
    hit_by(draft, by := attacker(damage))
    if damage["through"]:
        clause = draft.add("damage", damage["through"])
    else:
        clause = draft.said("damage") or draft.add("unharmed" if by else "struck_unharmed", 0)
    if (cause := draft.words.cause({"cause": damage.get("cause", "")})) and cause not in clause.asides:
        clause.asides.append(cause)
    draft.small_print()


@tells(ArmorDestroyed)
def _armor(draft: Draft, change: ArmorDestroyed) -> None:
    draft.figure(draft.wording.say("armor_destroyed"))


@tells(HealthChanged)
def _health(draft: Draft, change: HealthChanged) -> None:
    gain = (change["after"] or 0) - (change["before"] or 0)
    # After a blow the Health that is left says little, since a Wound starts it again.
    if change.get("cause") not in ("damage", "limit") and gain > 0:
        draft.add("heals", gain, Weight.NOTABLE)
    else:
        draft.small_print()


@tells(WoundTaken)
def _wound(draft: Draft, change: WoundTaken) -> None:
    clause = draft.add("wounds", change["after"] - change["before"], Weight.NOTABLE)
    if draft.wording.is_crew(draft.who):
        draft.turn(clause, "wound")
    figures = draft.sentences[-1].figures.get(draft.who, [])
    if (earlier := draft.wording.counted("wounds_in_all", change["before"])) in figures:
        figures.remove(earlier)
    draft.figure(draft.wording.counted("wounds_in_all", change["after"]))


@tells(WoundRolled)
def _wound_row(draft: Draft, row: WoundRolled) -> None:
    clause = draft.said("wounds") or draft.add("wound_row", 0, Weight.NOTABLE)
    clause.asides.append(draft.words.row(row))
    draft.small_print()
    if "text" in row:
        draft.quote(row["text"])


@tells(WoundHealed)
def _healed(draft: Draft, change: WoundHealed) -> None:
    if healed := change["before"] - change["after"]:
        draft.add("mends", healed, Weight.NOTABLE)


@tells(DeathSaveRolled)
def _death_save(draft: Draft, row: DeathSaveRolled) -> None:
    if draft.said("status.down"):
        draft.full_stop()
    draft.say("death_save", Weight.NOTABLE)
    draft.figure(draft.wording.say("dice_death", face=row["row"], row=draft.words.row(row)))
    if "text" in row:
        draft.quote(row["text"])


@tells(StatusChanged)
def _status(draft: Draft, change: StatusChanged) -> None:
    tell_status(draft, change["after"])


def tell_status(draft: Draft, status: str) -> None:
    clause = draft.say(f"status.{status}", Weight.NOTABLE)
    if status in ("dead", "destroyed", *FALLEN):
        draft.turn(clause, "fall" if status in FALLEN else "death")
