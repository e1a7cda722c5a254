"""Asking for a new character's choices, on a terminal."""

from collections.abc import Sequence

from cli.language.parser import Call, parse
from cli.language.verbs import spelt
from cli.terminal.context import Context
from ledger import Refused
from ledger.engine.command import Command
from ledger.errors import excerpt
from ledger.game.characters.creation import RollCharacter
from ledger.game.core.rules.dice import parse_faces
from ledger.game.core.rules.skills import CLASSES
from ledger.game.core.rules.terms import plain
from ledger.messages import Message
from ledger.words import Term

_ASKS_FOR = {
    "error.choose_stat": "stat",
    "error.choose_skills": "skill",
    "error.needs_prerequisite": "skill",
    "error.needs_character_dice": "dice",
}
_BAD_FACES = ("error.bad_faces", "error.impossible_face", "error.half_a_roll", "error.faces_left_over")


def _ask(ctx: Context, key: str, **fields: object) -> str:
    try:
        answer = input(f"{ctx.say(key, **fields)} ").strip()
    except EOFError:
        answer = ""
    if not answer:
        raise KeyboardInterrupt
    return answer


def _answered(ctx: Context, command: RollCharacter, field: str) -> RollCharacter:
    if field == "class_":
        return command.replace(class_=_ask(ctx, "ask_class", options=[Term("class", id) for id in CLASSES]))
    if field == "stat":
        return command.replace(stat=_ask(ctx, "ask_stat"))
    if field == "skill":
        skills = (skill.strip() for skill in _ask(ctx, "ask_skills").split(","))
        return command.replace(skill=[skill for skill in skills if skill])
    answer = _ask(ctx, "ask_dice")
    if spelt("word").get(plain(answer)) == "roll":
        return command.replace(dice=(), roll=True)
    return command.replace(dice=parse_faces(answer))


def _at_fault(refusal: Refused, command: RollCharacter, asked: str) -> str | None:
    """The choice to ask for again. None if the mistake is in an option that the user typed."""
    if refusal.key in _ASKS_FOR:
        return _ASKS_FOR[refusal.key]
    if asked == "dice":
        return asked if refusal.key in _BAD_FACES else None
    if refusal.key in ("error.nearest_term", "error.unknown_term"):
        for field, typed in (
            ("class_", [command.class_]),
            ("stat", [command.stat]),
            ("skill", command.skill),
        ):
            if str(refusal.fields["text"]) in map(excerpt, typed):
                return field
    return None


def parse_unfinished(words: Sequence[str]) -> Call:
    """Parse `character roll`, whose class may be left for `ask_choices`."""
    has_class = any(word.partition("=")[0] in ("--class", "--clase") for word in words)
    return parse(words if has_class else ["--class=", *words])


def ask_choices(ctx: Context, command: Command) -> Command:
    """Ask for each of a new character's choices that is missing or not legal."""
    if not isinstance(command, RollCharacter):
        return command
    asked = "" if command.class_ else "class_"
    while True:
        try:
            command = _answered(ctx, command, asked) if asked else command
            ctx.ledger.record(command, dry_run=True)
        except Refused as refusal:
            if not (asked := _at_fault(refusal, command, asked) or ""):
                raise
            if refusal.key == "error.choose_stat":
                ctx.out.line(ctx.say("choose_stat", **refusal.fields))
            elif refusal.key == "error.needs_character_dice":
                ctx.out.line(ctx.say("character_dice"))
            else:
                rule = refusal.fields.get("rule")
                ctx.out.line((rule if isinstance(rule, Message) else refusal).text(ctx.lang))
        else:
            return command
