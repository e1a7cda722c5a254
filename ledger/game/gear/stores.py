"""Stashes, and the shop at which players may buy for themselves."""

from __future__ import annotations

from ledger.deciding.decision import Decision, decides
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.fields import NewName
from ledger.engine.streams import CAMPAIGN, STASH, Stream
from ledger.errors import Refused
from ledger.game.gear.model import ShopChanged, StashAdded, StashSheet


class AddStash(Command, words="stash add", since=3):
    name: NewName


@decides(AddStash)
def _add_stash(decision: Decision, command: AddStash) -> None:
    id, name = Stream(STASH, decision.number).id, names.check_free(decision.world, command.name)
    stash = StashSheet(
        id=id, name=name, kind="stash", hidden=False, void=False, status="active", conditions={}
    )
    decision.emit(stash, StashAdded, state=stash)


class OpenShop(Command, words="shop open", since=3):
    pass


@decides(OpenShop)
def _open_shop(decision: Decision, command: OpenShop) -> None:
    if "shop" in decision.world.campaign.state:
        raise Refused("shop_is_open")
    decision.emit(CAMPAIGN, ShopChanged, before=None, after=True)


class CloseShop(Command, words="shop close", since=3):
    pass


@decides(CloseShop)
def _close_shop(decision: Decision, command: CloseShop) -> None:
    if "shop" not in decision.world.campaign.state:
        raise Refused("no_shop")
    decision.emit(CAMPAIGN, ShopChanged, before=True, after=None)
