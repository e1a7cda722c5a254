"""What the snapshots and the index hold. Writing, rebuilding and verifying all ask here."""

from __future__ import annotations

from hashlib import sha256

from ledger.domain.entry import Entry
from ledger.domain.events import MARKERS
from ledger.domain.world import World
from ledger.history.codec import encode
from ledger.store.base import Mark

SNAPSHOT_EVERY = 50
MARK_KINDS = ("key", "script", "about", "session", "fixes", "settles", "opens", "reveals")
_MARKED = frozenset((*MARKERS, "session.started", "owed.settled", "owed.waived", "secret.revealed"))


def key_name(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def marks_of(entry: Entry) -> set[Mark]:
    number = entry.number
    marks: set[Mark] = set()
    if entry.command and "key" in entry.command:
        marks.add(("key", number, key_name(entry.command["key"])))
    if "script" in entry.public:
        marks.add(
            (
                "script",
                number,
                "salted" if entry.public["script"]["salts"] else entry.public["script"]["hash"],
            )
        )
    if entry.private:
        marks.update(("about", number, secret) for secret in entry.about)
    for _, _, topic, data in entry.events:
        if topic not in _MARKED:
            continue
        if topic in MARKERS:
            marks.add(("fixes", number, str(data["entry"])))
        elif topic == "session.started":
            marks.add(("session", number, str(data["after"]["number"])))
        elif topic == "secret.revealed":
            marks.add(("reveals", number, data["secret"]))
            marks.update(("opens", number, str(opened)) for opened in data["entries"])
        else:
            marks.add(("settles", number, str(data["before"]["entry"])))
    return marks


def snapshots_of(world: World) -> dict[str, bytes]:
    """The snapshots that are due at the world's entry. Taking them buries those who are gone."""
    if world.entry % SNAPSHOT_EVERY:
        return {}
    graves = world.bury()
    return {"world": encode(world.snapshot()), **({"graves": encode(graves)} if graves else {})}
