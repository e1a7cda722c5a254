"""What a choice would do and who would see it, in one line. Nothing is recorded or rolled."""

import re
from contextlib import suppress
from itertools import groupby
from typing import Literal, NamedTuple

from cli.language.choices import Choice
from cli.language.parser import parse
from cli.language.trial import Outcome, outcomes
from ledger import Entry, Refused
from ledger.engine.command import Command
from ledger.engine.event import each
from ledger.engine.value import Value
from ledger.game.core.model.character import OwedSettled
from ledger.game.corrections.decide import Undo
from ledger.game.corrections.model import CORRECTIONS, EntryUndone
from ledger.game.threads.model import Thread
from ledger.words import comparable, say
from projections.telling.command_lines import name_in
from projections.view import View

_WORD = r"[^\W\d_]+"
# Who sees the entry. `part` is a public entry with a secret part, and `screen` records nothing.
Audience = Literal["public", "part", "secret", "screen"]


class Effect(NamedTuple):
    text: str
    audience: Audience
    # The rules would refuse it, and `text` says why.
    refused: bool = False
    # The text leaves out something hidden, which the choice's full lines may name.
    veiled: bool = False

    def told(self, lang: str) -> str:
        """Such as `Oxygen 12 → 8 · public`."""
        return self.text if self.refused else f"{self.text} · {say(lang, f'reader.{self.audience}')}"


def effect_of(view: View, choice: Choice, lang: str, secrets: bool = False) -> Effect:
    """Without `secrets`, the text has no name or figure that the players do not know."""
    calls = [parse(words) for words in choice.words]
    values = [call.value for call in calls]
    tried: list[Outcome | None] = []
    refusal = None
    try:
        tried = outcomes(view, values)
    except Refused as error:
        refusal = error
    seen = {_audience(view, value, outcome) for value, outcome in zip(values, tried, strict=False)}
    audience: Audience = "part" if len(seen) > 1 else next(iter(seen), "screen")
    hidden = audience in ("part", "secret") or any(_names_hidden(view, value) for value in values)
    if refusal:
        text = refusal.text(lang).partition("\n")[0]
    elif isinstance(values[0], Undo):
        struck = _corrected_by(view, values[0])
        what = view.teller(lang, hints=False).headline(struck)
        text = say(lang, "reader.undoes", entry=struck.number, what=what)
    else:
        text = "; ".join(_text(view, *pair, lang) for pair in zip(choice.lines(lang), tried, strict=True))
    # A refusal or a mended typo may bring in a name that the line itself does not have.
    hidden = hidden or any(comparable(name) in comparable(text) for name in _hidden_names(view))
    if veiled := hidden and not secrets:
        text = say(lang, "reader.veiled", commands=[name_in(lang, call.name) for call in calls])
    return Effect(text, "screen" if any(call.dry_run for call in calls) else audience, bool(refusal), veiled)


def _text(view: View, line: str, outcome: Outcome | None, lang: str) -> str:
    if outcome is None:
        return line
    if outcome.rolls:
        return say(lang, "reader.will_roll", line=line)
    teller = view.teller(lang, hints=False)
    events = [event for event in outcome.decision.events if event.kind is not OwedSettled]
    # Someone who is only now being added has no name in the view.
    if any(event.whole_state for event in events):
        return say(lang, "reader.adds", line=line)
    # Those to whom the same thing happens are named together.
    names: dict[str, list[str]] = {}
    for who, own in groupby(events, lambda event: event.who):
        name = teller.name(who) if who else ""
        told = ", ".join(part.text for part in teller.events(list(own)) if part.tone != "detail")
        names.setdefault(told.replace(f"{name} · ", "", 1) if name else told, []).extend(filter(None, [name]))
    parts = (f"{', '.join(who)} · {told}".removeprefix(" · ") for told, who in names.items() if told)
    return "; ".join(parts) or line


def _audience(view: View, value: Value | None, outcome: Outcome | None) -> Audience:
    if not isinstance(value, Command):
        return "screen"
    if outcome is None:
        return "part" if value.words in CORRECTIONS and _corrected_by(view, value).secret else "public"
    if not outcome.decision.secret:
        return "public"
    return "secret" if all(event.hidden for event in outcome.decision.events) else "part"


def _corrected_by(view: View, correction: Command) -> Entry:
    """`undo` passes over the entries that have been undone already."""
    entry = view.history.entry(max(1, min(view.at, getattr(correction, "entry", view.at))))
    while isinstance(correction, Undo) and (undone := next(iter(each(entry.events, EntryUndone)), None)):
        entry = view.history.entry(min(undone["entry"], entry.number) - 1)
    return entry


def _hidden_names(view: View) -> list[str]:
    return [name for name, hidden in view.world.all_names() if hidden]


def _words_in(*texts: str) -> set[str]:
    return set(re.findall(_WORD, comparable(" ".join(texts))))


def without_hidden_names(view: View, sentence: str, typed: str) -> str:
    """A sentence with `…` for each hidden name that is not in what was `typed`."""
    for name in sorted(_hidden_names(view), key=len, reverse=True):
        if max(re.findall(_WORD, comparable(name)), key=len, default="") not in _words_in(typed):
            sentence = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", "…", sentence)
    return sentence


def masked(view: View, line: str, typed: str) -> str:
    """The same for a command line, which may name something by any one of its words."""
    world = view.world
    waiting = (world.any_label_of(party["id"]) or "" for party in world.parties() if "label" in party)
    threads = (thread["name"] for thread in world.all_of(Thread) if thread["hidden"])
    public = (party["name"] for party in world.parties() if not party["hidden"])
    hidden = _words_in(*_hidden_names(view), *waiting, *threads) - _words_in(typed, *public)
    return re.sub(_WORD, lambda word: "…" if comparable(word[0]) in hidden else word[0], line)


def _names_hidden(view: View, value: Value | None) -> bool:
    for field, typed in vars(value).items() if value else ():
        if value and (value.fields[field].names_someone or field == "what"):
            with suppress(Refused):
                if any(party["hidden"] for party in view.parties(typed)):
                    return True
    return False
