"""What the Warden may have forgotten, judging by an entry that has just been recorded."""

from ledger import Entry
from ledger.game.core.dues import Due, dues
from ledger.game.core.model.character import OwedSettled, OwedWaived
from ledger.game.core.model.harm import AttackMade, DamageTaken
from ledger.game.core.model.owed import RULING_KINDS
from projections.view import View

# So many entries in a row outside a game session are unlikely to be preparation.
UNNOTICED = 50
_SKILL_FOR = {"frag_grenade": "explosives", "unarmed": "hand_to_hand_combat"}


def skill_left_out(view: View, entry: Entry) -> str | None:
    """A skill of the attacker's that suits the weapon."""
    for event in entry.events:
        if (made := event.of(AttackMade)) and (sheet := view.world.find(event.who or "")):
            weapon = sheet["weapons"].get(made["weapon"])
            melee = weapon is not None and weapon["range"] == "adjacent"
            suited = _SKILL_FOR.get(made["weapon"], "hand_to_hand_combat" if melee else "firearms")
            if skill := next((id for id in (suited, "military_training") if id in sheet["skills"]), None):
                return skill
    return None


def damage_still_owed(view: View, entry: Entry) -> Due | None:
    """An attack's damage roll that a `damage` on its target may have been the total of."""
    hurt = {event.who for event in entry.events if event.kind is DamageTaken}
    return next((due for due in view.dues() if due.step["do"] == "strike" and due.step["foe"] in hurt), None)


def forgotten_session(view: View, entry: Entry) -> int | None:
    """The first entry of a run outside any game session, when this one makes it `UNNOTICED` long."""
    if entry.session is not None or (first := entry.number - UNNOTICED + 1) < 2:
        return None
    latest = view.world.campaign.state["session"]["number"]
    if first > 2 and (not latest or view.history.entry(first - 1).session is None):
        return None
    # The cheap tests come first, since every entry outside a game session gets this far.
    if latest and view.history.indexed("session", latest)[-1] >= first:
        return None
    return None if any(other.session for other in view.history.entries(first, entry.number)) else first


def renumbered(view: View, entry: Entry) -> list[Due]:
    """Earlier rolls that are settled by their place in the queue, which this entry has shortened."""
    ids = dict.fromkeys(event.who for event in entry.events if event.of(OwedSettled, OwedWaived))
    sheets = filter(None, (view.world.find(id) for id in ids if id))
    owed = (due for sheet in sheets for due in dues(view.world, sheet) if due.entry < entry.number)
    return [due for due in owed if due.kind not in (*RULING_KINDS, "death_save")]
