"""The hash chain, over stored bytes. docs/format.md is its specification.

field(x) = decimal length of x, ":", x
row      = field(id) field(decimal version) field(topic) field(state)
hidden   = SHA-256(field("mledger/1 hidden"), then for each hidden row: field(position) row)
head     = SHA-256(field("mledger/1 entry") field(previous head) field(number) field(hidden) public rows)
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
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
        return seal_row(self.number, self.hidden, self.head)

    @property
    def withheld(self) -> bool:
        return self.hidden is not None and not any(row[0].startswith(HIDDEN) for row in self.rows)

    def without_secrets(self) -> "Sealed":
        return self._replace(rows=[row for row in self.rows if not row[0].startswith(HIDDEN)])


def seal(previous: str, number: int, rows: Sequence[Row], withheld: str | None = None) -> Sealed:
    """Seal rows. `withheld` is the digest that stands in when the hidden rows are absent."""
    return Sealed(number, rows, *_digests(previous, number, rows, withheld))


def _field(value: str | int) -> bytes:
    text = str(value).encode()
    return b"%d:%b" % (len(text), text)


@lru_cache(maxsize=4096)
def _named(id: str, topic: str) -> tuple[bytes, bytes, bool]:
    """The fields of an id and a topic, and whether the row is hidden. A campaign has few such pairs."""
    if type(id) is not str or type(topic) is not str:
        raise TypeError(id, topic)
    return _field(id), _field(topic), id.startswith(HIDDEN)


def _digests(previous: str, number: int, rows: Sequence[Row], withheld: str | None) -> tuple[str | None, str]:
    public: list[bytes] = []
    private: list[bytes] = []
    for id, version, topic, state in rows:
        if type(version) is not int:
            raise TypeError(version)
        id_field, topic_field, is_hidden = _named(id, topic)
        count = b"%d" % version
        row = b"%b%d:%b%b%d:%b" % (id_field, len(count), count, topic_field, len(state), state)
        if is_hidden:
            private.append(_field(len(public) + len(private)) + row)
        else:
            public.append(row)
    hidden = sha256(b"16:mledger/1 hidden" + b"".join(private)).hexdigest() if private else withheld
    numeral, digest = str(number), hidden or ""
    start = f"15:mledger/1 entry{len(previous)}:{previous}{len(numeral)}:{numeral}{len(digest)}:{digest}"
    return hidden, sha256(start.encode() + b"".join(public)).hexdigest()


def seal_row(number: int, hidden: str | None, head: str) -> Row:
    state = f'{{"head":"{head}","hidden":"{hidden}"}}' if hidden else f'{{"head":"{head}","hidden":null}}'
    return SEALS, number, "entry.sealed", state.encode()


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
            hidden, previous = _digests(previous, number, pending, withheld)
        except (TypeError, AttributeError, UnicodeError):
            raise Damaged(number, "changed") from None
        if seal_row(number, hidden, previous) != row:
            raise Damaged(number, "changed" if row[1] == number else "order")
        # Three times as fast as calling `Sealed`.
        yield tuple.__new__(Sealed, (number, pending, hidden, previous))
        number += 1
        pending = []
    if pending or number == 1:
        raise Damaged(number, "unsealed")
