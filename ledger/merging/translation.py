"""Rewording another copy's command, so that it means the same entries, characters and owed rolls here."""

from __future__ import annotations

from contextlib import suppress

from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.stored_command import WordMeanings
from ledger.engine.streams import COUNTER, SHIP, THREAD, stream_named
from ledger.engine.world import World
from ledger.errors import Refused, excerpt
from ledger.game.core.model.character import OwedCalled, OwedSettled, OwedWaived, in_order
from ledger.game.core.settling import Settle, Waive
from ledger.game.corrections.decide import Amend, Void
from ledger.game.counters.model import Counter
from ledger.game.secrets.revealing import Reveal

_NAMED_BY_ID = (("counter", COUNTER), ("place", SHIP), ("thread", THREAD))
# The fields that hold the user's own text, which stays as typed even when it is only a name.
_OWN_TEXT = ("text", "note", "reason", "key", "link")


class Numbers(dict[int, int]):
    """Maps the other copy's entry numbers to this copy's. A shared entry has the same number in both."""

    def __missing__(self, number: int) -> int:
        return number

    def id(self, id: str) -> str:
        """Translate an id, which contains the number of the entry that added its aggregate."""
        stream = stream_named(id)
        return stream._replace(number=self[stream.number]).id

    def owed_key(self, key: str) -> str:
        number, _, rest = key.partition(".")
        return f"{self[int(number)]}.{rest}"

    def in_command(self, command: Command) -> Command:
        if isinstance(command, Amend):
            command = command.replace(command=self.in_command(command.command))
        given = vars(command).items()
        entries = {name: self[number] for name, number in given if command.fields[name].holds.kind == "entry"}
        command = command.replace(**entries)
        if isinstance(command, Void | Amend):
            return command.replace(accept=True)
        if isinstance(command, Reveal) and (typed := str(command.what).strip().removeprefix("#")).isdecimal():
            return command.replace(what=str(self[int(typed)]))
        return command

    def meanings(self, read: WordMeanings) -> dict[str, list[str]]:
        """The ids, in this copy, that an entry's words stood for. The keys are those of `read`."""
        meant = {}
        for key, meaning in read.items():
            kind = key.partition(":")[0]
            if kind == "who" and isinstance(meaning, list):
                meant[key] = [self.id(str(id)) for id in meaning]
            elif (kind, stream_named(str(meaning)).kind) in _NAMED_BY_ID:
                meant[key] = [self.id(str(meaning))]
        return meant


def with_names(command: Command, meant: dict[str, list[str]], world: World) -> tuple[Command, list[str]]:
    """The command with full names wherever a word would mean someone else here.

    Also returns the ids that `all` included in the other copy and does not include here.
    """
    lost: list[str] = []
    for key, ids in meant.items():
        kind, _, word = key.partition(":")
        if kind == "who":
            if names.is_everyone(word):
                lost += [id for id in ids if id not in names.active(world)]
                ids = [id for id in ids if id not in lost]
            spelt = _spelling(world, word, ids)
        elif kind == "thread":
            spelt = str(stream_named(ids[0]).number)
        else:
            # Keep the word for a hidden ship, which is boarded by its label, and for something that is
            # missing here, such as a counter that both copies added.
            state = world.party(ids[0]) or world.state_of(Counter, ids[0])
            if not state or state["void"] or (kind == "place" and state["hidden"]):
                continue
            spelt = state["name"]
        fields = [field for field, value in vars(command).items() if value == word and field not in _OWN_TEXT]
        command = command.replace(**dict.fromkeys(fields, spelt))
    return command, lost


def _spelling(world: World, word: str, ids: list[str]) -> str:
    """The word itself if it names exactly these characters here, and otherwise their full names."""
    for spelt in (word, ",".join(world.name_of(id) or "" for id in ids)):
        with suppress(Refused):
            if names.resolve_group(world, spelt) == ids:
                return spelt
    raise Refused("merge_someone_else", text=excerpt(word))


def answered_in(entry: Entry) -> list[tuple[str, str]]:
    """The character's id and the key of each owed roll that an entry settled, waived or gave a type."""
    return [
        (event.who, answer["key"])
        for event in entry.events
        if (answer := event.of(OwedSettled, OwedWaived, OwedCalled)) and answer["before"] and event.who
    ]


def with_owed_roll(command: Settle | Waive, answered: list[tuple[str, str]], world: World) -> Command:
    """Point the command at the roll that it answered, when this copy owes others before that one."""
    queues = {
        who: [key for key, _ in in_order(sheet["owed"])] for who, _ in answered if (sheet := world.find(who))
    }
    owed = [(who, key) for who, key in answered if key in queues.get(who, ())]
    if not owed:
        raise Refused("merge_answered")
    who, key = owed[0]
    which = queues[who].index(key) + 1
    # `--which` selects one roll, so it is not added to a command that answered several.
    if command.which or (len(owed) == 1 and which > 1 and not getattr(command, "all", False)):
        return command.replace(which=which)
    return command
