"""The kinds of aggregate, one row each."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.engine.aggregate import Aggregate
from ledger.engine.streams import CAMPAIGN, CHARACTER, COUNTER, SHIP, STASH, THREAD, stream_named
from ledger.game.campaign.model import Campaign, CampaignCreated
from ledger.game.core.model.character import Character, CharacterAdded
from ledger.game.corrections.model import CampaignCorrected, FieldCorrected, SheetCorrected
from ledger.game.counters.model import Counter, CounterAdded, CounterCorrected
from ledger.game.gear.model import Stash, StashAdded
from ledger.game.ships.model import Ship, ShipAdded
from ledger.game.threads.model import Thread, ThreadAdded, ThreadCorrected

AnyAggregate = Aggregate[Mapping[str, object]]


class Kind(NamedTuple):
    aggregate: type[AnyAggregate]
    # The events that a correction uses to create such an aggregate, and to set one of its fields.
    added: type
    corrected: type[FieldCorrected]
    # The event schema that added the kind.
    since: int = 1


# By the prefix of their streams' names.
KINDS = {
    CAMPAIGN: Kind(Campaign, CampaignCreated, CampaignCorrected),
    CHARACTER: Kind(Character, CharacterAdded, SheetCorrected),
    SHIP: Kind(Ship, ShipAdded, SheetCorrected, since=2),
    STASH: Kind(Stash, StashAdded, SheetCorrected, since=3),
    COUNTER: Kind(Counter, CounterAdded, CounterCorrected, since=2),
    THREAD: Kind(Thread, ThreadAdded, ThreadCorrected, since=3),
}


def kind_of(stream: str) -> Kind:
    return KINDS[stream_named(stream).kind]
