"""Check a campaign export with nothing but the standard library.

    python verify_export.py EXPORT [CHECKPOINT...]

It prints its verdict as JSON. The exit status is 0 if the export is sound and continues every
checkpoint, 1 if it does not, and 2 if the file or a checkpoint cannot be used. docs/format.md is the
specification that it follows.
"""

import json
import re
import sys
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, TextIO

HEADER = {"format": "mothership-ledger", "version": 1}
TOKEN = re.compile(r"(ml1-([0-9a-f]{8})-([1-9][0-9]{0,11})-([0-9a-f]{32}))-([0-9a-f]{4})")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Unusable(Exception):
    """Bad input, which is no verdict on the campaign."""


def fields(*values: str | int) -> bytes:
    encoded = [str(value).encode() for value in values]
    return b"".join(b"%d:%b" % (len(value), value) for value in encoded)


def head_of(entry: dict[str, Any], number: int, previous: str) -> str:
    """The head that an entry's rows give. It raises one of `UNREADABLE` unless the seal agrees."""
    public, private = [], []
    for position, row in enumerate(entry["rows"]):
        values = row["id"], row["version"], row["topic"], row["state"]
        if list(map(type, values)) != [str, int, str, str] or len(row) != 4 or row["id"] == "seals":
            raise ValueError("not a row")
        if row["id"].startswith("hidden/"):
            private.append(fields(position, *values))
        else:
            public.append(fields(*values))
    hidden = (
        sha256(fields("mledger/1 hidden") + b"".join(private)).hexdigest() if private else entry["hidden"]
    )
    if hidden is not None and not re.fullmatch("[0-9a-f]{64}", hidden):
        raise ValueError("not a digest")
    head = sha256(fields("mledger/1 entry", previous, number, hidden or "") + b"".join(public)).hexdigest()
    sealed = {"entry": number, "rows": list(entry["rows"]), "hidden": hidden, "head": head}
    if entry != sealed or type(entry["entry"]) is not int:
        raise ValueError("not what was sealed")
    return head


def open_export(path: str) -> TextIO:
    """Open a file in whichever Unicode encoding an editor saved it."""
    with open(path, "rb") as file:
        encoding = json.detect_encoding(file.read(4))
    return open(path, encoding=encoding, errors="surrogateescape" if "8" in encoding else "replace")


def values_in(file: TextIO) -> Iterator[Any]:
    """The JSON of each line that is not blank, or None for a line that is not JSON."""
    for line in file:
        if re.search("[\udc80-\udcff]", line):
            line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
        if line := line.strip(" \t\n\ufeff\x1a"):
            try:
                yield json.loads(line)
            except UNREADABLE:
                yield None


def read(path: str) -> tuple[str, list[str], bool]:
    """The campaign's id, the heads of the sound beginning, and whether that is all of the file."""
    campaign = ""
    heads: list[str] = []
    with open_export(path) as file:
        start = file.read(1000)
        file.seek(0)
        values = values_in(file)
        header = next(values, None)
        ours = isinstance(header, dict) and header.get("format") == HEADER["format"]
        version = header.get("version") if header and ours else None
        if type(version) is int and version > 1:
            raise Unusable(f"{path} is in a newer format than this verifier knows.")
        if type(version) is not int or header != HEADER:
            if '"entry.opened"' in start and not start.startswith("["):
                return "", [], False
            raise Unusable(f"{path} is not an export. `mledger export -o FILE` makes one.")
        head = ""
        for number, entry in enumerate(values, 1):
            try:
                head = head_of(entry, number, head)
                if number == 1:
                    campaign = json.loads(entry["rows"][1]["state"])["state"]["id"][:8]
            except UNREADABLE:
                return campaign, heads, False
            heads.append(head)
    return campaign, heads, bool(heads)


def parse_checkpoint(token: str) -> tuple[str, int, str]:
    found = TOKEN.fullmatch(token.strip().strip("`\"'“”.,").lower())
    if not found or sha256(found[1].encode()).hexdigest()[:4] != found[5]:
        raise Unusable(f"{token!a} is mistyped or cut short. Copy the whole checkpoint again.")
    return found[2], int(found[3]), found[4]


def verify(path: str, tokens: list[str]) -> dict[str, Any]:
    """The verdict, with the keys of `mledger verify --json`."""
    checkpoints = [parse_checkpoint(token) for token in tokens]
    campaign, heads, whole = read(path)
    faults, witnessed = [] if whole else ["damaged_entry"], 0
    for of, count, head in checkpoints:
        if campaign and of != campaign:
            raise Unusable(f"The checkpoint that begins ml1-{of} is of another campaign.")
        if count > len(heads):
            faults += ["tail_cut"] if whole else []
        elif not heads[count - 1].startswith(head):
            faults.append("rewritten")
        else:
            witnessed = max(witnessed, count)
    return {
        "ok": not faults,
        "entries": len(heads),
        "head": heads[-1] if heads else None,
        "first_bad_entry": len(heads) + 1 if not whole or "tail_cut" in faults else None,
        "witnessed_through": witnessed,
        "faults": faults,
    }


def main(words: list[str]) -> int:
    try:
        if not words or words[0] in ("-h", "--help"):
            raise Unusable("Usage: python verify_export.py EXPORT [CHECKPOINT...]")
        verdict = verify(words[0], words[1:])
    except (Unusable, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    print(json.dumps(verdict))
    return 0 if verdict["ok"] else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
