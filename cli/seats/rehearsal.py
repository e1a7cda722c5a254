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
    """The blow that an owed roll aims or deals."""
    blow = step.get("then") if step["do"] == "check" else step
    return blow if blow and blow["do"] == "strike" else None


def stage(view: View, own: Sheet) -> World:
    """A copy of the players' world, with a stand-in for each hidden creature that `own` owes a blow.

    Nothing harms a stand-in. Otherwise a face too many would be taken for its Wound, or refused,
    according to the real creature's Health.
    """
    world = view.world.copy(secrets=False)
    strikes = filter(None, (strike_in(owed["step"]) for owed in own["owed"].values()))
    for id in (id for strike in strikes for id in (strike["foe"], *strike.get("also", ()))):
        if world.name_of(id) is None:
            stand_in: Sheet = {**blank_sheet(id, ""), "kind": "creature", "instinct": 0, "invulnerable": True}
            world.apply(Event._make((id, 1, topic_of(CharacterAdded), {"state": stand_in})))
    return world


def rehearse(view: View, own: Sheet, command: Command) -> Decision:
    """What a command would do, or its refusal. The ledger's own dice are not thrown yet."""
    world = stage(view, own)
    dice = dice_for(world, command, lambda die: die.lowest, own["id"])
    return decide(world, view.at + 1, command, dice, view.history)
