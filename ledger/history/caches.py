"""What the snapshots and the index hold. Writing, rebuilding and verifying all use these definitions."""

from __future__ import annotations

from hashlib import sha256

from ledger.engine.entry import Entry
from ledger.engine.event import MARKERS, each, topic_of
from ledger.engine.world import World
from ledger.game.campaign.model import SessionStarted
from ledger.game.core.model.character import OwedSettled, OwedWaived
from ledger.game.secrets.model import CommandSealed, SecretRevealed
from ledger.history.codec import encode
from ledger.store.base import IndexRow

SNAPSHOT_EVERY = 50
# The entries in one block of the search index.
BLOCK = 100
INDEX_KINDS = (
    "key",
    "script",
    "about",
    "session",
    "fixes",
    "settles",
    "opens",
    "reveals",
    "adopts",
    "tells",
    "seals",
)
_INDEXED_TOPICS = MARKERS | set(map(topic_of, (SessionStarted, OwedSettled, OwedWaived, SecretRevealed)))


def key_name(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def index_rows_of(entry: Entry) -> set[IndexRow]:
    number = entry.number
    rows: set[IndexRow] = set()
    if entry.command and "key" in entry.command:
        rows.add(("key", number, key_name(entry.command["key"])))
    if script := entry.public.get("script"):
        rows.add(("script", number, "salted" if script["salts"] else script["hash"]))
    if entry.private:
        rows.update(("about", number, secret) for secret in entry.about)
        rows.update(("tells", number, reader) for reader in entry.readers)
        events = (*entry.events, *(retold for event in entry.events for retold in event.retold))
        rows.update(("seals", number, sealed.get("of", "")) for sealed in each(events, CommandSealed))
    for event in entry.events:
        if event.topic not in _INDEXED_TOPICS:
            continue
        if marker := event.marker:
            rows.add(("fixes", number, str(marker["entry"])))
        elif started := event.of(SessionStarted):
            rows.add(("session", number, str(started["after"]["number"])))
            if first := started["after"].get("from"):
                rows.add(("adopts", number, f"{started['after']['number']} {first}"))
        elif revealed := event.of(SecretRevealed):
            rows.add(("reveals", number, revealed["secret"]))
            rows.update(("opens", number, str(opened)) for opened in revealed["entries"])
        elif (answer := event.of(OwedSettled, OwedWaived)) and answer["before"]:
            rows.add(("settles", number, str(answer["before"]["entry"])))
    return rows


class LoggedWorld(World):
    """A world as the log has it, with the highest event schema among its entries."""

    schema = 1


def snapshot_stream(schema: int) -> str:
    """Each event schema has its own snapshots, so an older release cannot skip an entry it must refuse."""
    return "world" if schema == 1 else f"world/{schema}"


def snapshots_of(world: LoggedWorld) -> dict[str, bytes]:
    """The snapshots that are due at the world's entry. Taking them archives the aggregates that are gone."""
    if world.entry % SNAPSHOT_EVERY:
        return {}
    archive = world.archive_gone()
    return {
        snapshot_stream(world.schema): encode(world.snapshot()),
        **({"graves": encode(archive)} if archive else {}),
    }
