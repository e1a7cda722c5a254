"""People: non-player characters who have no stat line."""

from collections.abc import Collection, Sequence

from ledger.game.core.model.character import OUT_OF_PLAY, Sheet


def on_stage(sheets: Sequence[Sheet], fighting: Collection[str] = ()) -> list[Sheet]:
    """The sheets without people, except those who share a player character's place, fight or owe a roll."""
    places = {s["place"] for s in sheets if s["kind"] == "player" and s["status"] not in OUT_OF_PLAY} - {None}
    return [
        s for s in sheets if "person" not in s or s["place"] in places or s["id"] in fighting or s["owed"]
    ]
