"""Asking for the rest of a new character, on a terminal."""

from collections.abc import Sequence
from itertools import groupby

from cli.language.parser import Call, parse
from cli.language.verbs import spelt
from cli.seats.draft_sheet import facts, figures
from cli.seats.interview import Answers, Interview, Option, Question
from cli.terminal.context import Context
from ledger import Refused
from ledger.engine import names
from ledger.engine.command import Command
from ledger.game.characters.creation import RollCharacter
from ledger.game.core.rules.terms import plain
from projections.view import View

# A line that is refused for one of these lacks a choice. Any other refusal is a mistake in its options.
_UNFINISHED = ("error.choose_stat", "error.choose_skills", "error.needs_prerequisite")
_BACK = "<"


def parse_unfinished(words: Sequence[str]) -> Call:
    """Parse `character roll`, whose class may be left for `ask_choices`."""
    has_class = any(word.partition("=")[0] in ("--class", "--clase") for word in words)
    return parse(words if has_class else ["--class=", *words])


def _refusal(ctx: Context, command: RollCharacter) -> Refused | None:
    try:
        ctx.ledger.record(command, dry_run=True)
    except Refused as refusal:
        return refusal
    return None


def ask_choices(ctx: Context, command: Command) -> Command:
    """Ask for a character's missing choices. A complete line asks nothing, so shell scripts never block."""
    if not isinstance(command, RollCharacter):
        return command
    if command.class_:
        refusal = _refusal(ctx, command)
        if refusal is None or refusal.key not in (*_UNFINISHED, "error.needs_character_dice"):
            return command
    names.check_free(View(ctx.ledger).world, command.name)
    # Check the other options now, so that a mistake in one does not come after all the questions.
    sample = command.replace(
        class_="marine", stat=None, skill=["firearms"], roll=command.roll or not command.is_typed
    )
    if (refusal := _refusal(ctx, sample)) and refusal.key not in _UNFINISHED:
        raise refusal
    ctx.out.line(ctx.say("cli.new.how", back=_BACK), "detail")
    return _Questions(ctx, command).ask_all()


class _Questions:
    def __init__(self, ctx: Context, command: RollCharacter) -> None:
        self._ctx, self._command = ctx, command
        # Answers from the line's options. Each is used once, and asked for if it is not legal.
        self._given = {"class": command.class_, "stat": command.stat, "skill": ",".join(command.skill)}
        texts = {
            field: getattr(command, field) for field in ("name", "player", "pronouns", "trinket", "patch")
        }
        self._fixed: Answers = {field: text for field, text in texts.items() if text is not None}
        if command.item or command.weapon or command.armor:
            self._fixed["loadout"] = ""
        if command.is_typed or ctx.dry_run:
            # Skip the Stats question: typed dice are already in the command, and a dry run must record none.
            self._fixed["stats"] = ""
        if ctx.dry_run:
            self._fixed["kit"] = ""
        self._answers = self._fixed
        # The latest hint, which is not repeated for the next question.
        self._hint = ""

    def ask_all(self) -> RollCharacter:
        ctx, shown = self._ctx, ""
        while True:
            with ctx.ledger.reading():
                interview = Interview(View(ctx.ledger), ctx.lang, self._answers, self._command)
                question = interview.question()
            if question["kind"] == "review":
                return interview.command()
            if shown != (shown := ", ".join(" ".join(figure) for figure in figures(interview))):
                ctx.out.line(shown, "good")
            self._ask(interview, question)
            if question["step"] == "loadout":
                self._show_gear(interview)

    def _show_gear(self, before: Interview) -> None:
        with self._ctx.ledger.reading():
            after = Interview(View(self._ctx.ledger), self._ctx.lang, self._answers, self._command)
            known = facts(before)
            for label, text in (fact for fact in facts(after) if fact not in known):
                self._ctx.out.line(f"{label}: {text}", "good")

    def _ask(self, interview: Interview, question: Question) -> None:
        ctx, explained = self._ctx, False
        text = self._given.pop(question["step"].partition(" ")[0], None) or None
        if question["kind"] == "dice" and self._command.roll:
            text = ""
        while True:
            if text is None:
                if not explained:
                    self._explain(question)
                text, explained = self._read(question), True
            try:
                return self._take(interview, question, text)
            except Refused as refusal:
                # The ledger's own dice cannot be mistyped, so asking again would not help.
                if question["kind"] == "dice" and not text:
                    raise
                ctx.out.line(refusal.text(ctx.lang), "alarm")
                text = None

    def _take(self, interview: Interview, question: Question, text: str) -> None:
        options = question["options"]
        if text == _BACK:
            self._answers = {**self._fixed, **interview.back()}
        elif question["kind"] == "dice":
            typed = "" if spelt("word").get(plain(text)) == "roll" else text
            self._ctx.ledger.record(interview.roll(typed))
            self._answers = interview.after_roll()
        else:
            numbered = {str(number): option["id"] for number, option in enumerate(options, 1)}
            chosen = ",".join(numbered.get(word.strip(), word) for word in text.split(","))
            self._answers = interview.answered(question["step"], chosen)

    def _explain(self, question: Question) -> None:
        out = self._ctx.out
        if question["hint"] not in ("", self._hint):
            self._hint = question["hint"]
            out.line(question["hint"], "detail")
        if dice := question["dice"]:
            alike = groupby(dice, lambda throw: throw["expr"])
            out.line(" · ".join(f"{', '.join(t['name'] for t in throws)} {expr}" for expr, throws in alike))
            out.line(self._ctx.say("cli.new.type_dice", count=len(dice)), "detail")
        for about, alike_options in groupby(enumerate(question["options"], 1), lambda pair: pair[1]["about"]):
            self._list(about, [*alike_options], question["step"].startswith("skill"))

    def _list(self, about: str, options: list[tuple[int, Option]], in_columns: bool) -> None:
        out = self._ctx.out
        if not in_columns:
            for number, option in options:
                out.line(": ".join(filter(None, (option["name"], about))), lead=f"{number:>3} ")
            return
        cells = [f"{number:>3} {option['name']}" for number, option in options]
        width = max(map(len, cells))
        across = max(1, (out.width or 80) // (width + 1))
        out.line(about, "title")
        for start in range(0, len(cells), across):
            out.write(" ".join(cell.ljust(width) for cell in cells[start : start + across]).rstrip() + "\n")

    def _read(self, question: Question) -> str:
        while True:
            try:
                text = input(self._ctx.out.styled(f"{question['prompt']} ", "title")).strip()
            except EOFError:
                raise KeyboardInterrupt from None
            if text or question["optional"]:
                return text
