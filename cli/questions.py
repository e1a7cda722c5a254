"""Asking for a new character's choices, on a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from cli.desk import Desk
from cli.parser import Call, parse
from ledger import Refused
from ledger.domain.commands import RollCharacter
from ledger.rules.skills import CLASSES
from ledger.words import Term

_ASKS_FOR = {"error.choose_stat": "stat", "error.choose_skills": "skill", "error.needs_prerequisite": "skill"}


def _ask(desk: Desk, key: str, **fields: object) -> str:
    try:
        answer = input(f"{desk.say(key, **fields)} ").strip()
    except EOFError:
        answer = ""
    if not answer:
        raise KeyboardInterrupt
    return answer


def parse_asking(desk: Desk, words: Sequence[str]) -> Call:
    """Parse `character roll`, asking for each choice that is missing or not legal."""
    call = parse(words, {"class_": ""})
    command = call.value
    if not isinstance(command, RollCharacter):
        return call
    asked = "" if command.class_ else "class_"
    while True:
        if asked == "class_":
            command = command.replace(
                class_=_ask(desk, "ask_class", options=[Term("class", id) for id in CLASSES])
            )
        elif asked == "stat":
            command = command.replace(stat=_ask(desk, "ask_stat"))
        elif asked:
            command = command.replace(skill=[skill.strip() for skill in _ask(desk, "ask_skills").split(",")])
        try:
            desk.ledger.record(command, dry_run=True)
        except Refused as refusal:
            mistyped = refusal.key in ("error.nearest_term", "error.unknown_term") and asked
            if not (asked := mistyped or _ASKS_FOR.get(refusal.key, "")):
                raise
            rule = refusal.fields.get("rule")
            if refusal.key == "error.choose_stat":
                desk.out.line(desk.say("choose_stat", **refusal.fields))
            else:
                desk.out.line(rule.text(desk.lang) if hasattr(rule, "text") else refusal.text(desk.lang))
        else:
            return call._replace(value=command)
