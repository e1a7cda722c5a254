"""Refusals that the Warden can overrule."""

from __future__ import annotations

from ledger.deciding.decision import Decision
from ledger.errors import Refused
from ledger.game.core.model.character import Objection, WardenOverruled
from ledger.game.ships.model import Party
from ledger.words import comparable


def overrule(
    decision: Decision,
    party: Party,
    about: Objection,
    reason: str | None,
    refusal: Refused,
    stands: bool = True,
) -> None:
    """Refuse unless the Warden gave a reason. On a replay with `stands`, record a doubt and continue."""
    if reason and comparable(reason):
        decision.emit(party, WardenOverruled, about=about, reason=reason)
    elif decision.replay and stands:
        decision.replay.question(party["id"], "refused")
    else:
        raise Refused("unless_overruled", why=refusal)


def need_reason(reason: str) -> None:
    if not comparable(reason):
        raise Refused("needs_reason")
