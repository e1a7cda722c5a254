"""Deciding a seat's command on what the players know, so that no refusal can depend on a secret."""

from ledger.deciding.decide import decide, dice_for
from ledger.deciding.decision import Decision
from ledger.engine.command import Command
from ledger.engine.event import Event, topic_of
from ledger.engine.world import World
from ledger.game.core.model.character import CharacterAdded, Sheet, blank_sheet
from ledger.game.core.model.owed import OwedStep, StrikeStep
from projections.view import View


def strike_in(step: OwedStep) -> StrikeStep | None:
    """The strike that an owed roll belongs to, whether it is the attack's Check or its damage."""
    blow = step.get("then") if step["do"] == "check" else step
    return blow if blow and blow["do"] == "strike" else None


def stage(view: View, own: Sheet) -> World:
    """A copy of the players' world, with a stand-in for each hidden creature that `own` is attacking.

    Stand-ins are invulnerable. Otherwise an extra typed face would be used for a Wound or refused, depending
    on the real creature's Health, which is secret.
    """
    world = view.world.copy(secrets=False)
    strikes = filter(None, (strike_in(owed["step"]) for owed in own["owed"].values()))
    for id in (id for strike in strikes for id in (strike["foe"], *strike.get("also", ()))):
        if world.name_of(id) is None:
            stand_in: Sheet = {**blank_sheet(id, ""), "kind": "creature", "instinct": 0, "invulnerable": True}
            world.apply(Event._make((id, 1, topic_of(CharacterAdded), {"state": stand_in})))
    return world


def rehearse(view: View, own: Sheet, command: Command) -> Decision:
    """Decide a command without recording it. The ledger's own dice give their lowest face."""
    world = stage(view, own)
    dice = dice_for(world, command, lambda die: die.lowest, own["id"])
    return decide(world, view.at + 1, command, dice, view.history)
