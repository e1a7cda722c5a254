"""Writing notes into a folder again, while keeping whatever their owner has added to them.

A note's `mledger` property holds a tag for the campaign, and then a short hash of each line that the
ledger wrote. Any other line, and any other property, is the owner's.
"""

import os
import re
from base64 import urlsafe_b64encode
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from difflib import SequenceMatcher
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import orjson

from ledger.errors import Refused, StorageTrouble

Drafting = Callable[[Path], AbstractContextManager[Path]]
Properties = Mapping[str, str | int | list[str] | None]

_HASH_LENGTH = 6
_FRONT_MATTER = re.compile(r"---\n(.*?\n)---(?:\n|\Z)", re.DOTALL)
# Obsidian drops the quotes when it rewrites the properties.
_STAMP = re.compile(r"""mledger: *["']?([\w.-]+)["']? *\n""")


class Vault(NamedTuple):
    """What an export did. Paths are relative to the folder."""

    written: list[str]
    # Files that are not this campaign's notes, and so were left alone.
    kept: list[str]
    # Notes from an earlier export whose subject is gone from the recap or has been renamed.
    stale: list[str]


class Note(NamedTuple):
    path: str
    properties: Properties
    body: str
    # It tells only part of its subject, so it must not replace a note that tells all of it.
    partial: bool


class _Found(NamedTuple):
    """A note on disk that some export wrote."""

    text: str
    stamp: str
    # The lines of each property, as they stand in the front matter.
    properties: dict[str, str]
    lines: list[str]


def _read(path: Path) -> _Found | None:
    if path.is_symlink() or not path.is_file():
        return None
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError):
        return None
    if not (front := _FRONT_MATTER.match(text)):
        return None
    blocks = re.split(r"(?m)^(?=[^\s-])", front[1])
    properties = {block.partition(":")[0]: block for block in blocks if block}
    stamp = _STAMP.match(properties.get("mledger", ""))
    lines = text[front.end() :].removesuffix("\n").split("\n")
    return _Found(text, stamp[1], properties, lines) if stamp else None


def _hash(line: str) -> str:
    return urlsafe_b64encode(sha256(line.strip().encode()).digest()).decode()[:_HASH_LENGTH]


def _hashes(lines: Iterable[str]) -> list[str]:
    return [_hash(line) for line in lines if line.strip()]


def _merged(old: list[str], written: Counter[str], new: list[str]) -> list[str]:
    """The new lines, with each of the owner's passages after the line that it used to follow.

    `written` counts the hashes of the lines in `old` that the ledger wrote. A passage at the end stays there.
    """
    ours: list[str] = []
    # The owner's passages, keyed by how many of the ledger's lines come before each.
    passages: dict[int, list[str]] = {}
    for line in old:
        if line.strip() and written[_hash(line)] > 0:
            written[_hash(line)] -= 1
            ours.append(line)
        else:
            passages.setdefault(len(ours), []).append(line)
    places = [place for place, line in enumerate(new) if line.strip()]
    # For each of the ledger's old lines, the position in the new note just after it or its replacement.
    ends = [0]
    for _, first, last, start, stop in SequenceMatcher(None, ours, [new[p] for p in places]).get_opcodes():
        reached = (min(start + count, stop) for count in range(1, last - first + 1))
        ends += (places[count - 1] + 1 if count else 0 for count in reached)
    ends[-1] = len(new)
    merged = list(new)
    for after, passage in reversed(passages.items()):
        if text := "\n".join(passage).rstrip():
            merged.insert(ends[after], text)
    return merged


class Folder:
    """One campaign's notes for one audience."""

    def __init__(self, path: Path, campaign_id: str, warden: bool) -> None:
        self._path, self._campaign_id, self._warden = path, campaign_id, warden
        self._tag = f"v2.{_hash(campaign_id)}."
        paths = sorted({*path.glob("*.md"), *path.glob("*/*.md")})
        self._found = {p.relative_to(path).as_posix(): note for p in paths if (note := _read(p))}
        self._own = {name for name, note in self._found.items() if self._written_in(note) is not None}

    def _written_in(self, note: _Found) -> list[str] | None:
        """The hashes of the ledger's lines, or None if the note cannot be shown to be this campaign's."""
        if note.stamp.startswith(self._tag):
            return re.findall("." * _HASH_LENGTH, note.stamp.removeprefix(self._tag))
        # Release 1.0 stamped one digest of all that it wrote, which still fits if text was only appended.
        lines = note.text.split("\n")[2:]
        digest = sha256(f"{self._campaign_id}\n".encode())
        for count, line in enumerate(lines, 1):
            digest.update(f"{line}\n".encode())
            if digest.hexdigest()[:32] == note.stamp:
                return _hashes(lines[lines.index("---") + 1 : count])
        return None

    def _is_edited_first_release(self, found: _Found, note: Note) -> bool:
        """Whether this is an edited 1.0 note: it names this campaign and is in a folder of its notes."""
        field = "campaign" if "campaign" in note.properties else "title"
        names_it = str(note.properties[field]) in found.properties.get(field, "")
        return bool(self._own) and names_it and not found.stamp.startswith("v2.")

    def _text(self, note: Note, found: _Found | None) -> str | None:
        """What the file should hold, or None if it is not ours to write."""
        lines = ["", *note.body.removesuffix("\n").split("\n")]
        hashes = _hashes(lines)
        ours = {"mledger": self._tag + "".join(hashes), **note.properties, "warden": self._warden or None}
        # JSON strings and lists are valid YAML.
        front = "".join(f"{k}: {orjson.dumps(v).decode()}\n" for k, v in ours.items() if v is not None)
        # Template plugins run whatever follows a "<%", even in the front matter.
        front = front.replace("<", "\\u003c")
        if found:
            written = self._written_in(found)
            if written is None and not self._is_edited_first_release(found, note):
                return None
            # With no record of which lines the ledger wrote, keep every line that differs from the new ones.
            lines = _merged(found.lines, Counter(hashes if written is None else written), lines)
            front += "".join(block for name, block in found.properties.items() if name not in ours)
        return f"---\n{front}---\n" + "\n".join(lines) + "\n"

    def write(self, notes: Iterable[Note], drafting: Drafting) -> Vault:
        if any(("warden" in self._found[name].properties) != self._warden for name in self._own):
            raise Refused("recap.players_folder" if self._warden else "recap.wardens_folder", path=self._path)
        vault = Vault([], [], [])
        notes = list(notes)
        for place in dict.fromkeys((self._path / note.path).parent for note in notes):
            _make_folder(place, inside=place != self._path)
        for note in notes:
            path, found = self._path / note.path, self._found.get(note.path)
            text = self._text(note, found) if found or not os.path.lexists(path) else None
            if text is None:
                vault.kept.append(note.path)
            elif not found or (text != found.text and not note.partial):
                with drafting(path) as draft:
                    draft.write_bytes(text.encode())
                vault.written.append(note.path)
        if not any(note.partial for note in notes):
            vault.stale.extend(sorted(self._own - {note.path for note in notes}))
        return vault


def _make_folder(folder: Path, inside: bool) -> None:
    if (inside and folder.is_symlink()) or (os.path.lexists(folder) and not folder.is_dir()):
        raise Refused("recap.not_a_folder", path=folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageTrouble("cannot_write", path=folder, why=error.strerror or error) from None
