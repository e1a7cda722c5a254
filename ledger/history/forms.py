"""Whether an entry's values have the types that readers count on.

Anyone can seal nonsense, so a copy that comes from elsewhere is checked as it is loaded.
"""

from __future__ import annotations

from ledger.domain.entry import Entry
from ledger.domain.events import NAMED, TOPICS, Data

_NUMBERS = (
    "strength speed intellect combat sanity fear body instinct loyalty stress min_stress health max_health "
    "wounds max_wounds bleeding ap max_ap dr round waited base target kept bonus mod total row through entry"
)
_TEXTS = "name status class player place armor stat outcome source expr id text note link played_at by foe of"
_TYPES: dict[str, type] = {
    **dict.fromkeys(_NUMBERS.split(), int),
    **dict.fromkeys(_TEXTS.split(), str),
    **dict.fromkeys(("skills", "weapons", "conditions", "owed", "rules", "session", "state"), dict),
    **dict.fromkeys(("events", "entries", "adv", "dis", "totals"), list),
}


def _typed(data: Data) -> bool:
    return all(value is None or type(value) is _TYPES.get(name, type(value)) for name, value in data.items())


def well_formed(entry: Entry) -> bool:
    told = {
        name: value for name, value in (entry.command or {}).items() if name in ("note", "link", "played_at")
    }
    if not _typed({**told, "entry": entry.session}):
        return False
    for _, _, topic, data in entry.events:
        field = data.get("field") if TOPICS[topic].field == NAMED else TOPICS[topic].field
        sides = [
            {str(field): data[side]} for side in ("before", "after") if side in data and "key" not in data
        ]
        dice = data.get("dice", [])
        if not (_typed(data) and all(map(_typed, [data.get("state") or {}, *sides]))):
            return False
        if type(dice) is not list or any(type(face) is not int for face in dice):
            return False
    return True
