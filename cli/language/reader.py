"""The one way from a typed line to commands, for every front end."""

from collections.abc import Sequence

from cli.language.choices import Choice, Reading, Unsure
from cli.language.offers import Offers
from cli.language.understanding import understand
from ledger import Refused
from projections.view import View


def read(view: View, words: Sequence[str], can_ask: bool = True) -> Reading:
    """What a line means to the view's reader. It records and rolls nothing, and raises no refusal."""
    try:
        return Reading(True, [Choice.of(understand(view, words))])
    except Refused as refusal:
        offers = (field for field in refusal.fields.values() if isinstance(field, Offers))
        choices = [Choice.of(full) for offer in offers for full in offer.commands][:3]
        return Reading(False, choices, Unsure(choices) if choices else refusal)
