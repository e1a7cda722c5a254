"""Separating the Warden's words from an entry's mechanics, and putting them back.

The words are the text of a note or a thread, `--note` and `--link`. They are stored in the entry's hidden
part, so that a players' copy can leave them out and still reach the same head. No rule reads them, so an
entry is decided the same with or without them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict, cast

from ledger.engine.command import COMMANDS
from ledger.engine.event import Event, topic_of
from ledger.engine.stored_command import StoredCommand
from ledger.game.corrections.model import EntryAmended
from ledger.game.story.model import NoteWritten
from ledger.game.threads.model import ThreadAdded, on_one_line

# Stands for a text wherever the words are absent.
PLACEHOLDER = "…"
# Who reads an entry's words: everyone, or only the Warden until `reveal`.
Audience = Literal["table", "kept"]

_NOTE, _THREAD, _AMENDED = map(topic_of, (NoteWritten, ThreadAdded, EntryAmended))


class OwnWords(TypedDict, total=False):
    text: str
    note: str
    link: str


class Words(OwnWords, total=False):
    # The words of an amendment's replacement command.
    command: OwnWords


def _inner(command: Mapping[str, object]) -> StoredCommand | None:
    return cast("StoredCommand | None", command.get("command"))


def words_of(command: StoredCommand) -> Words:
    fields = COMMANDS[command["do"]].word_fields
    words: dict[str, object] = {name: value for name, value in command.items() if name in fields}
    if (inner := _inner(command)) and (inner_words := words_of(inner)):
        words["command"] = inner_words
    return cast(Words, words)


def command_without_words(command: StoredCommand) -> StoredCommand:
    words = words_of(command)
    bare = {name: value for name, value in command.items() if name not in words}
    if "text" in words:
        bare["text"] = PLACEHOLDER
    if inner := _inner(command):
        bare["command"] = command_without_words(inner)
    return cast(StoredCommand, bare)


def command_with_words(command: StoredCommand, words: Mapping[str, object]) -> StoredCommand:
    whole: dict[str, object] = dict(command)
    whole.update((name, words[name]) for name in COMMANDS[command["do"]].word_fields if name in words)
    if inner := _inner(command):
        whole["command"] = command_with_words(inner, _inner(words) or {})
    return cast(StoredCommand, whole)


def events_without_words(events: Sequence[Event], hidden_too: bool = False) -> list[Event]:
    """The events without their words. Hidden events keep theirs unless `hidden_too` is set."""
    bare = []
    for event in events:
        if event.hidden and not hidden_too:
            pass
        elif event.topic == _NOTE:
            event = event._replace(data={**event.data, "text": PLACEHOLDER})
        elif event.topic == _THREAD and _is_own_thread(event, events):
            event = _thread_with_text(event, PLACEHOLDER)
        elif event.topic == _AMENDED:
            command = _inner(event.data)
            event = _amended(
                event, events_without_words(event.retold), command and command_without_words(command)
            )
        bare.append(event)
    return bare


def events_with_words(events: Iterable[Event], command: StoredCommand) -> list[Event]:
    """The events, with the words of the command that gave them."""
    whole = []
    for event in events:
        if event.topic == _NOTE and event.data["text"] == PLACEHOLDER:
            event = event._replace(data={**event.data, "text": command.get("text", PLACEHOLDER)})
        elif event.topic == _THREAD and (event.whole_state or {}).get("name") == PLACEHOLDER:
            event = _thread_with_text(event, str((_inner(command) or command).get("text", PLACEHOLDER)))
        elif event.topic == _AMENDED and (typed := _inner(command)):
            bare = _inner(event.data)
            event = _amended(
                event,
                events_with_words(event.retold, typed),
                bare and command_with_words(bare, words_of(typed)),
            )
        whole.append(event)
    return whole


def _is_own_thread(added: Event, events: Sequence[Event]) -> bool:
    """Whether a new thread's text is from this entry's command. A correction may add another entry's."""
    markers = [event for event in events if event.marker]
    amended = (retold for marker in markers if marker.topic == _AMENDED for retold in marker.retold)
    return not markers or any(retold.originator_id == added.originator_id for retold in amended)


def _thread_with_text(added: Event, text: str) -> Event:
    return added._replace(data={"state": {**(added.whole_state or {}), "name": on_one_line(text)}})


def _amended(marker: Event, events: list[Event], command: StoredCommand | None) -> Event:
    data = {**marker.data, "events": [event.fact() for event in events]}
    return marker._replace(data={**data, "command": command} if command else data)
