"""The hash chain, over stored bytes. docs/format.md is its specification.

field(x) = decimal length of x, ":", x
row      = field(id) field(decimal version) field(topic) field(state)
hidden   = SHA-256(field("mledger/1 hidden"), then for each hidden row: field(position) row)
head     = SHA-256(field("mledger/1 entry") field(previous head) field(number) field(hidden) public rows)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from ledger.errors import Damaged

FORMAT = 1
SEALS = "seals"
HIDDEN = "hidden/"

# Id, version, topic and state.
Row = tuple[str, int, str, bytes]


class Sealed(NamedTuple):
    """The rows of one entry, without its seal, and what the seal says."""

    number: int
    rows: Sequence[Row]
    hidden: str | None
    head: str

    def seal_row(self) -> Row:
        hidden = b'"%b"' % self.hidden.encode() if self.hidden else b"null"
        return SEALS, self.number, "entry.sealed", b'{"head":"%b","hidden":%b}' % (self.head.encode(), hidden)

    @property
    def withheld(self) -> bool:
        return self.hidden is not None and not any(row[0].startswith(HIDDEN) for row in self.rows)

    def without_secrets(self) -> Sealed:
        return self._replace(rows=[row for row in self.rows if not row[0].startswith(HIDDEN)])


def seal(previous: str, number: int, rows: Sequence[Row], withheld: str | None = None) -> Sealed:
    """Seal rows. `withheld` is the digest that stands in when the hidden rows are absent."""
    public, private = [], []
    for position, (id, version, topic, state) in enumerate(rows):
        name, kind, count = id.encode(), topic.encode(), b"%d" % version
        row = b"%d:%b%d:%b%d:%b%d:%b" % (
            len(name),
            name,
            len(count),
            count,
            len(kind),
            kind,
            len(state),
            state,
        )
        if id.startswith(HIDDEN):
            private.append(_field(str(position)) + row)
        else:
            public.append(row)
    hidden = sha256(b"16:mledger/1 hidden" + b"".join(private)).hexdigest() if private else withheld
    start = b"15:mledger/1 entry" + _field(previous) + _field(str(number)) + _field(hidden or "")
    return Sealed(number, rows, hidden, sha256(start + b"".join(public)).hexdigest())


def _field(text: str) -> bytes:
    return f"{len(text)}:{text}".encode()


def head_in(seal_state: bytes) -> str:
    return seal_state[9:73].decode("ascii", "replace")


def walk(rows: Iterable[Row], number: int = 1, previous: str = "", whole: bool = True) -> Iterator[Sealed]:
    """Group rows into entries, and raise `Damaged` at the first that is not what was sealed.

    Unless `whole`, an entry's hidden rows may be absent, as they are in a players' copy.
    """
    pending: list[Row] = []
    for row in rows:
        if row[0] != SEALS:
            pending.append(row)
            continue
        try:
            withheld = None if whole or row[3].endswith(b"null}") else row[3][85:-2].decode("ascii")
            sealed = seal(previous, number, pending, withheld)
        except (TypeError, AttributeError, UnicodeError):
            raise Damaged(number, "changed") from None
        if sealed.seal_row() != row or any(type(r[1]) is not int for r in pending):
            raise Damaged(number, "changed" if row[1] == number else "order")
        yield sealed
        number, previous, pending = number + 1, sealed.head, []
    if pending or number == 1:
        raise Damaged(number, "unsealed")
