"""A campaign's link and seats, kept in the Warden's own settings.

They are not in or beside the campaign, which people copy and hand around as one file. They are found by the
campaign's id, so they follow it through a move, a restore or a change of engine.
"""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from typer import get_app_dir

from ledger import Ledger, Refused, StorageTrouble
from ledger.engine.streams import stream_named
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet
from projections.view import View

_TABLES = (
    "CREATE TABLE IF NOT EXISTS link (token TEXT NOT NULL, addresses TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS seats "
    "(character TEXT PRIMARY KEY, name TEXT, origin TEXT, token TEXT, key TEXT)",
    "CREATE TABLE IF NOT EXISTS claims (character TEXT PRIMARY KEY, key TEXT, code TEXT, made REAL)",
    "CREATE TABLE IF NOT EXISTS applications (key TEXT PRIMARY KEY, answers BLOB, status TEXT, changed REAL)",
)
_TOKEN_BYTES = 16
_CLAIM_SECONDS = 600


class Taken(Refused):
    """Someone else has that seat."""


class Seat(NamedTuple):
    character: str
    # The character's name and the head of the entry that added it, since another history may reuse the id.
    name: str
    origin: str
    token: str
    # The key of the request that took the seat, so that a retry gets the same seat.
    key: str | None

    def sheet(self, view: View) -> Sheet | None:
        sheet = view.world.find(self.character)
        if sheet is None or sheet["kind"] != "player":
            return None
        return sheet if sheet["name"] == self.name or _origin(view, sheet) == self.origin else None


class Claim(NamedTuple):
    """A phone's request for a seat that is taken, which waits for the Warden."""

    character: str
    key: str
    # The phone and the Warden's terminal both show it, so the Warden can tell whose phone is asking.
    code: str


class Seating(NamedTuple):
    """The register at one moment. There is no link until the campaign is first served."""

    link: str | None = None
    addresses: Sequence[str] = ()
    seats: Sequence[Seat] = ()
    # Oldest first.
    claims: Sequence[Claim] = ()

    @property
    def urls(self) -> list[str]:
        return [f"{address}/#{self.link}" for address in self.addresses]

    def is_link(self, token: str) -> bool:
        return self.link is not None and _same(token, self.link)

    def seat_of(self, token: str) -> Seat | None:
        return next((seat for seat in self.seats if _same(token, seat.token)), None)

    def taken(self, view: View) -> list[str]:
        """The ids of the characters whose seats are taken."""
        return [seat.character for seat in self.seats if seat.sheet(view)]


def _same(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode())


def _origin(view: View, sheet: Sheet) -> str:
    return view.history.entry(stream_named(sheet["id"]).number).head


def _playable(view: View, who: str) -> Sheet:
    sheet, *others = view.named(who)
    if others or sheet["kind"] != "player" or sheet["status"] in OUT_OF_PLAY:
        raise Refused("serve.not_playable")
    return sheet


def campaign_id(view: View) -> str:
    return view.world.campaign.state["id"]


class Register:
    def __init__(self, ledger: Ledger) -> None:
        with ledger.reading():
            self.campaign = campaign_id(View(ledger, players=True))
        folder = os.environ.get("MLEDGER_SEATS") or os.path.join(get_app_dir("mledger"), "seats")
        # Hash the id, because in an export from elsewhere it could be any text.
        self.path = Path(folder).expanduser() / f"{sha256(self.campaign.encode()).hexdigest()[:32]}.sqlite"

    @contextmanager
    def connection(self, write: bool = True) -> Iterator[sqlite3.Connection]:
        try:
            if write:
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    self.path.touch(0o600, exist_ok=False)
            with closing(sqlite3.connect(self.path, isolation_level=None)) as db, db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                for statement in _TABLES:
                    db.execute(statement)
                yield db
        except (OSError, sqlite3.Error) as error:
            raise StorageTrouble("serve.no_register", path=self.path, why=error) from None

    def read(self) -> Seating:
        if not os.path.exists(self.path):
            return Seating()
        with self.connection(write=False) as db:
            return _seating(db)

    def announce(self, addresses: Sequence[str]) -> Seating:
        """Store the addresses at which the campaign is served, keeping its link token if it has one."""
        with self.connection() as db:
            token = _seating(db).link or secrets.token_hex(_TOKEN_BYTES)
            db.execute("DELETE FROM link")
            db.execute("INSERT INTO link VALUES (?, ?)", (token, " ".join(addresses)))
            return _seating(db)

    def take(self, view: View, who: str, key: str | None = None, leaving: Seat | None = None) -> Seat:
        """Seat someone for a living player character, and free the seat that they are `leaving`."""
        sheet = _playable(view, who)
        with self.connection() as db:
            for seat in _seating(db).seats:
                if seat.character == sheet["id"] and seat.sheet(view):
                    if seat == leaving:
                        return seat
                    if key and seat.key and _same(key, seat.key):
                        db.execute("DELETE FROM seats WHERE token = ?", (leaving and leaving.token,))
                        return seat
                    raise Taken("serve.taken", name=sheet["name"])
            seat = Seat(
                sheet["id"], sheet["name"], _origin(view, sheet), secrets.token_hex(_TOKEN_BYTES), key
            )
            db.execute("DELETE FROM seats WHERE token = ?", (leaving and leaving.token,))
            db.execute("REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", seat)
            db.execute("DELETE FROM claims WHERE character = ?", (seat.character,))
            return seat

    def claim(self, view: View, who: str, key: str) -> Claim:
        """Ask the Warden for a seat that is taken. It replaces any earlier claim to that seat."""
        claim = Claim(_playable(view, who)["id"], key, f"{secrets.randbelow(10_000):04}")
        with self.connection() as db:
            db.execute("REPLACE INTO claims VALUES (?, ?, ?, ?)", (*claim, time.time()))
        return claim

    def grant(self, claim: Claim) -> None:
        """Hand a seat to a claim. The old token stops working, and only the claim's key gets the new one."""
        with self.connection() as db:
            if claim in _seating(db).claims:
                db.execute("DELETE FROM claims WHERE character = ?", (claim.character,))
                db.execute(
                    "UPDATE seats SET token = ?, key = ? WHERE character = ?",
                    (secrets.token_hex(_TOKEN_BYTES), claim.key, claim.character),
                )

    def free(self, seat: Seat) -> None:
        with self.connection() as db:
            db.execute("DELETE FROM seats WHERE token = ?", (seat.token,))

    def reset(self) -> Seating:
        """Free every seat, and replace the link."""
        if not os.path.exists(self.path):
            return Seating()
        with self.connection() as db:
            db.execute("DELETE FROM seats")
            db.execute("DELETE FROM claims")
            db.execute("DELETE FROM applications")
            db.execute("UPDATE link SET token = ?", (secrets.token_hex(_TOKEN_BYTES),))
            return _seating(db)


def _seating(db: sqlite3.Connection) -> Seating:
    link, addresses = db.execute("SELECT token, addresses FROM link").fetchone() or (None, "")
    seats = [Seat(*row) for row in db.execute("SELECT * FROM seats ORDER BY character")]
    recent = "SELECT character, key, code FROM claims WHERE made > ? ORDER BY made"
    claims = [Claim(*row) for row in db.execute(recent, (time.time() - _CLAIM_SECONDS,))]
    return Seating(link, addresses.split(), seats, claims)
