"""What players call something hidden. A label from `--as` stays secret until they meet its owner."""

from __future__ import annotations

from dataclasses import KW_ONLY

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.event import each
from ledger.engine.fields import Prose, Who
from ledger.errors import Refused
from ledger.game.campaign.model import LabelChanged
from ledger.game.core.model.character import CharacterMoved
from ledger.game.secrets.model import LabelPrepared
from ledger.game.ships.model import Party
from ledger.words import comparable


def prepare_label(decision: Decision, party: Party, label: str | None) -> None:
    if decision.world.label_of(party["id"]) or not decision.applies("backstage"):
        decision.put_campaign(LabelChanged, party["id"], label)
    else:
        decision.change(party, LabelPrepared, label)


def _hidden(decision: Decision, typed: str) -> list[Party]:
    parties = decision.parties(typed, in_play=False)
    for party in parties:
        if not party["hidden"]:
            raise Refused("label_is_for_hidden", name=party["name"])
    return parties


def _relabel(decision: Decision, party: Party, label: str | None, cause: str | None = None) -> None:
    """Change a label. With a `cause` it is published. Otherwise an unpublished label stays secret."""
    aboard = decision.world.aboard(party) if party["kind"] == "ship" else []
    if aboard and label is None:
        raise Refused("hidden_place", name=party["name"])
    if cause:
        decision.publish_label(party, label, cause)
    elif "label" in party:
        decision.change(party, LabelPrepared, label)
    else:
        decision.put_campaign(LabelChanged, party["id"], label)
    for sheet in aboard:
        decision.change(sheet, CharacterMoved, label, "renamed")


class Label(Command, words="label", since=2):
    """What players call a hidden creature. `none` takes the label away."""

    who: Who
    text: Prose


@decides(Label)
def _label(decision: Decision, command: Label) -> None:
    label = None if comparable(command.text) in names.NOBODY else names.check_length(command.text)
    for party in _hidden(decision, command.who):
        _relabel(decision, party, label)


class Introduce(Command, words="introduce", since=3):
    """Tell the players only what WHO is called: `as_`, or else its prepared label, or else its name."""

    who: Who
    _: KW_ONLY
    as_: Prose | None = None


@decides(Introduce)
def _introduce(decision: Decision, command: Introduce) -> None:
    # If a correction has removed the label, reuse the one that was published, and not the real name.
    played = each(decision.replay.events if decision.replay else (), LabelChanged)
    published = {change["key"]: change["after"] for change in played}
    for party in _hidden(decision, command.who):
        known = decision.world.label_of(party["id"])
        if command.as_ is not None:
            label = names.check_length(command.as_)
        elif known and not decision.replay:
            raise Refused("already_met", name=party["name"], label=known)
        else:
            label = decision.world.any_label_of(party["id"]) or published.get(party["id"]) or party["name"]
        _relabel(decision, party, label, "introduced")
