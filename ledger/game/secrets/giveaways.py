"""Stopping an entry whose public words would give a secret away, before it is recorded."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.event import each, texts_in
from ledger.engine.fields import Holds
from ledger.engine.sealed_words import words_of
from ledger.engine.streams import HIDDEN
from ledger.engine.world import World
from ledger.errors import Refused, excerpt
from ledger.game.campaign.model import LabelChanged
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import parse_duration
from ledger.game.corrections.model import CORRECTIONS
from ledger.game.secrets.model import LabelPrepared
from ledger.game.secrets.wishes import is_tagged, marks_as_hidden, untagged, wishes_secrecy
from ledger.messages import Message
from ledger.words import Cited, comparable

# These fields hold a name, a game term or an amount, never free text. `from_` is not listed, because a
# lender's name can be any text.
_NOT_PROSE = ("do", "who", "target", "by", "on", "close", "stat", "class_", "job", "type", "field", "amount")
# The kinds of term that have a few fixed words, such as `heavy` for cover.
_FIXED_TERMS = {"outcome", "range", "cover", "field"}
# The shortest word of a hidden name that counts as a clue. Shorter ones are often articles.
_TELLING = 4


class WouldTell(Refused):
    """The players would read something that looks secret.

    `why` says what. `quiet` is a version of the command that keeps it from them, if there is one.
    """

    def __init__(self, why: Message, remedy: Message, quiet: Command | None) -> None:
        super().__init__("would_tell", why=why, remedy=remedy)
        self.why, self.quiet = why, quiet


def check_public_words(command: Command, entry: Entry, world: World, names: bool) -> None:
    """Refuse public text that asks for secrecy, or a public newcomer whose name says that it is hidden.

    With `names`, which is only for the Warden's commands, also refuse a name that is tagged as secret and any
    mention of a hidden name.
    """
    typed = list(texts_in(entry.command, _without_prose(_replacement(command) or command)))
    if not typed:
        return
    readable = entry.public_part() if entry.audience == "kept" else entry.for_players()
    shown = {
        text.strip() for text in texts_in([readable.command, *(event.data for event in readable.events)])
    }
    # Check a prepared label now, because it is published later without asking.
    shown.update(texts_in([prepared["after"] for prepared in each(entry.events, LabelPrepared)]))
    if not (prose := [text for text in typed if text.strip() in shown]):
        return
    _check_newcomer(command, prose)
    if wishes := [text for text in _remarks(command) if text in prose and wishes_secrecy(text)]:
        why = Message("looks_secret", text=excerpt(wishes[0]))
        if entry.by:
            raise WouldTell(why, Message("remedy_player"), None)
        raise _refusal(why, command, wishes)
    if names:
        _check_names(command, prose)
    if names and (hidden := _hidden_names(entry, world, prose)):
        telling = [text for text in prose if _hidden_names(entry, world, [text])]
        raise _refusal(Message("names_hidden", names=hidden), command, telling)


def only_for_the_warden(command: Command) -> Command:
    """The command with `--keep`, or `--secret` for a thread or a note about someone, which would show."""
    if command.words == "thread add" or (command.words == "note" and "who" in vars(command)):
        return command.replace(secret=True)
    return command.replace(keep=True)


def _refusal(why: Message, command: Command, texts: list[str]) -> WouldTell:
    if set(texts) <= set(texts_in(words_of(command.to_data()))):
        quiet = only_for_the_warden(command)
    elif "secret" in command.fields and texts == [vars(command).get("text")]:
        quiet = command.replace(secret=True)
    else:
        return WouldTell(why, Message("remedy_reword"), None)
    flag = Cited("--keep" if quiet.keep else "--secret")
    return WouldTell(why, Message("remedy_flag", flag=flag), quiet)


def _replacement(command: Command) -> Command | None:
    """The replacement command of an `amend`, or None for any other command."""
    inner = vars(command).get("command")
    return inner if isinstance(inner, Command) else None


def _without_prose(command: Command) -> tuple[str, ...]:
    """The fields that are not searched for secrets."""
    others = (item for item in vars(command).items() if item[0] not in _NOT_PROSE)
    return *_NOT_PROSE, *(field for field, value in others if _is_setting(command.fields[field].holds, value))


def _is_setting(holds: Holds, value: object) -> bool:
    """Whether a field's value is a valid duration, or one of the `_FIXED_TERMS`.

    Such a value names nothing in the story: `2 hours` does not mention a hidden ship called Late Hours.
    """
    if holds.kind == "duration":
        with suppress(Refused):
            return bool(parse_duration(str(value)))
    return any(terms.known(kind, str(value)) for kind in holds.term_kinds & _FIXED_TERMS)


def _remarks(command: Command) -> Iterator[str]:
    """The free texts to search for a request for secrecy."""
    fields = ["note", "bio"]
    # `say` and `label` are meant for the table, and a correction's reason often mentions a secret.
    fields += ["text"] * (command.words not in ("say", "label"))
    fields += ["reason"] * (command.words not in CORRECTIONS)
    yield from texts_in([vars(command).get(field) for field in fields])
    if inner := _replacement(command):
        yield from _remarks(inner)


def _check_newcomer(command: Command, prose: list[str]) -> None:
    new = _replacement(command) or command
    flags = [flag for flag in ("hidden", "secret") if flag in new.fields]
    name, line = vars(new).get("name"), vars(new).get("line")
    if not (flags and name in prose and any(map(marks_as_hidden, texts_in([name, line])))):
        return
    quiet = new.replace(**{flags[0]: True}, name=untagged(name))
    raise WouldTell(
        Message("marked_hidden", name=excerpt(name)),
        Message("remedy_flag", flag=Cited(f"--{flags[0]}")),
        quiet if new is command else command.replace(command=quiet),
    )


def _check_names(command: Command, prose: list[str]) -> None:
    """Refuse a Condition, item, place or title whose name is tagged as secret."""
    new = _replacement(command) or command
    named = (item for item in vars(new).items() if item[0] not in ("text", "reason", *new.word_fields))
    if not (tagged := {field: text for field, text in named if text in prose and is_tagged(text)}):
        return
    why = Message("looks_secret", text=excerpt(next(iter(tagged.values()))))
    if "secret" not in new.fields:
        raise WouldTell(why, Message("remedy_reword"), None)
    quiet = new.replace(secret=True, **{field: untagged(text) for field, text in tagged.items()})
    remedy = Message("remedy_flag", flag=Cited("--secret"))
    raise WouldTell(why, remedy, quiet if new is command else command.replace(command=quiet))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", comparable(text))


def _new_names(entry: Entry) -> list[str]:
    """The name that an entry's command, or an amendment's replacement, gives to something."""
    if not entry.command:
        return []
    command = Command.from_data(entry.command)
    new = _replacement(command) or command
    # A counter command's `name` is new only if the entry creates the counter.
    if new.words.startswith("counter ") and not any(event.whole_state for event in entry.events):
        return []
    return [" ".join(name.split()) for name in texts_in([vars(new).get("name")])]


def _hidden_names(entry: Entry, world: World, texts: list[str]) -> list[str]:
    """The names of the hidden things in `world` that the texts mention.

    A mention is the whole name, its longest word, or any of its words with a capital letter. Words that the
    players already know do not count.
    """
    if HIDDEN not in "".join([*world.present, *world.archive]):
        return []
    # `introduce` is meant to name its subject, so leave that one out.
    introduced = (c["key"] for c in each(entry.events, LabelChanged) if c.get("cause") == "introduced")
    spared = set(map(world.name_of, introduced))
    everyone = [(name, hidden) for name, hidden in world.all_names() if name not in spared]
    # Creatures that were added together differ only in their numbers.
    named = dict.fromkeys((re.sub(r" [0-9]+$", "", name), hidden) for name, hidden in everyone)
    if not (secret := [name for name, hidden in named if hidden]):
        return []
    new_labels = {change["key"] for change in each(entry.events, LabelChanged)}
    labels = [label for id, label in world.campaign.state.get("labels", {}).items() if id not in new_labels]
    # A name that this entry makes public is not yet one that the players know.
    fresh = {re.sub(r" [0-9]+$", "", name) for name in _new_names(entry)}
    public = [name for name, hidden in named if not hidden and name not in fresh]
    known = set(_words(" ".join([*labels, *public])))
    prose = "\n".join(texts)
    said = _words(prose)
    capitalised = set(_words(" ".join(word for word in re.findall(r"\w+", prose) if word[0].isupper())))

    def is_named(name: str) -> bool:
        words = [word for word in _words(name) if word not in known]
        telling = [word for word in words if len(word) >= _TELLING]
        whole = bool(words) and f" {' '.join(_words(name))} " in f" {' '.join(said)} "
        return whole or max(telling, key=len, default="") in said or not capitalised.isdisjoint(telling)

    return list(filter(is_named, secret))
