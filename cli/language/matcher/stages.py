"""The stages for a line that is no full command: the short form, the patterns, and the candidates."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from cli.language.arguments import are_well_typed, look_like_a_phrase
from cli.language.choices import Choice, Unsure
from cli.language.matcher.amending import corrected, in_place_of_the_last
from cli.language.matcher.grammar import written_out
from cli.language.matcher.matching import Fields
from cli.language.matcher.short_form import short_readings
from cli.language.owed import as_total, choices_made, given_what_is_owed
from cli.language.parser import MissingOption, parse
from cli.language.trial import consequences, works
from cli.language.unquoted import split_options, values_joined
from cli.language.verbs import begins_command, spelt
from ledger import Refused
from ledger.errors import excerpt
from ledger.game.core.rules.terms import plain
from ledger.messages import Message
from projections.view import View

if TYPE_CHECKING:
    from cli.language.matcher.tokens import Sentence

_ROWS, _MOST_TRIED = 3, 14


class Stages:
    def __init__(self, view: View, words: list[str]) -> None:
        self.view, self.world, self.words = view, view.world, words
        self.bare, self.options = split_options(words)
        # The first thing that was wrong with the line as a command, which is the best reason to give.
        self.why: Refused | None = None
        # Short readings with an argument that is not of its type, such as a Condition of the table's own.
        self.doubtful: list[list[str]] = []

    def full_command(self) -> list[str]:
        """The one command that the line surely means. Otherwise it raises `Unsure`, or another refusal."""
        tidied = values_joined(self.words)
        # In `move Hold --note went up`, the last word belongs to the note and not to the place.
        if full := self._owed_choice() or self._short_form(with_text=tidied == self.words):
            return full
        if tidied != self.words:
            self.bare, self.options = split_options(tidied)
            if full := self._short_form():
                return full
        # The ordinary words are imported late, because the short form needs none of them.
        from cli.language.matcher.phrases import sentences_of

        lines = sentences_of(self.world, [word.removeprefix("@") or word for word in self.bare])
        if full := self._phrase(lines) or self._taken_by_the_rules():
            return full
        from cli.language.matcher.typos import parted

        if (words := parted(min(lines, key=lambda line: len(line.unknown())))) != lines[0].typed:
            lines = sentences_of(self.world, words)
            if full := self._phrase(lines, with_text=False):
                return full
        return self._answer_or_offer(lines)

    def _owed_choice(self) -> list[str] | None:
        if not any(
            owed["kind"] == "choice" for sheet in self.world.sheets() for owed in sheet["owed"].values()
        ):
            return None
        rolls = {"-d", "--dice", "--roll", "--dados", "--tirar"} & set(self.options)
        for count in range(1, min(4, len(self.bare))) if not rolls else ():
            found = []
            with suppress(Refused):
                found = choices_made(self.view, " ".join(self.bare[:count]), self.bare[count:])
            if found:
                return self._only(found)
        return None

    def _short_form(self, with_text: bool = True) -> list[str] | None:
        best: dict[int, list[Fields]] = {}
        for cost, fields in sorted(short_readings(self.world, self.bare), key=lambda found: found[0]):
            if not with_text and fields.keys() & {"text", "place", "title"}:
                continue
            # A line of faces alone has no name yet.
            full = self._written({"who": "all", **fields} if fields["do"] == "settle" else fields)
            try:
                value = parse(full).value
            except Refused as refusal:
                self.why = self.why or refusal
                continue
            if value and look_like_a_phrase(self.world, value):
                continue
            if (
                value is None
                or ("who" not in fields and fields["do"] == "settle")
                or are_well_typed(self.world, value)
            ):
                best.setdefault(cost, []).append(fields)
            elif fields.get("who") != self.bare[0] or (self.bare[1:] and not begins_command(self.bare[0])):
                self.doubtful.append(full)
        found = next(iter(best.values()), [])
        # In `ana rests 8` and `ana recupera 2`, the number may be no face.
        timed = any(spelt("lead").get(plain(word)) == "timed" for word in self.bare)
        if timed and any("dice" in fields for fields in found):
            return None
        return self._given_what_is_owed(found)

    def _phrase(self, lines: Sequence["Sentence"], with_text: bool = True) -> list[str] | None:
        from cli.language.matcher.group_rolls import one_face_each
        from cli.language.matcher.phrases import (
            changes_a_figure,
            has_verb,
            phrase_readings,
            sentences_of,
            verb_first,
        )

        found = phrase_readings(lines)
        if not found and (turned := next(filter(None, map(verb_first, lines)), None)):
            found = phrase_readings(sentences_of(self.world, turned))
        found = [
            fields
            for fields in found or one_face_each(self.view, lines[0].typed)
            if with_text or "text" not in fields
        ]
        # A command that lacks only its reason is offered with one, and not completed unasked.
        if isinstance(self.why, MissingOption) and any(each["do"] == self.bare[0] == "set" for each in found):
            return None
        # `secret: ana takes 1 stress` may be a note, or the Stress.
        hushed = any("text" in fields and fields.keys() & {"secret", "_only"} for fields in found)
        if hushed and any(map(changes_a_figure, lines)):
            return None
        retracts = found and any("retraction" in line.kinds for line in lines)
        if retracts and (amend := in_place_of_the_last(self.view, written_out(self.world, found[0]))):
            raise Unsure([Choice.of([*amend, *self.options]), Choice.of(self._written(found[0]))])
        return self._given_what_is_owed(found, has_verb(lines))

    def _given_what_is_owed(self, readings: list[Fields], has_verb: bool = False) -> list[str] | None:
        meant = []
        for fields in readings:
            try:
                meant.append(self._meanings(fields, has_verb))
            except Refused as refusal:
                self.why = refusal
        found = [fields for meanings in meant for fields in meanings]
        return self._only(found, any(len(meanings) > 1 for meanings in meant)) if found else None

    def _meanings(self, fields: Fields, has_verb: bool) -> list[Fields]:
        if fields["do"] == "amend" and "_named" not in fields:
            entry, command = corrected(self.view, fields["entry"], fields["command"])
            return [{**fields, "entry": entry, "command": command}]
        if fields["do"] == "settle" and "choice" in fields:
            return choices_made(self.view, fields["who"], fields["choice"].split()) or [fields]
        if fields["do"] == "save" and fields.keys() == {"do", "who", "stat"} and not self.options:
            return choices_made(self.view, fields["who"], [fields["stat"]]) or [fields]
        # In `ana attack crawler 27 18`, one number is left for several dice.
        sums = "d" in fields.get("amount", fields.get("expr", "")) or (
            "target" in fields and "," in fields.get("dice", "")
        )
        if (
            sums
            and "dice" in fields
            and "total" not in fields
            and not works(self.view, self._written(fields))
        ):
            fields = as_total(fields) if works(self.view, self._written(as_total(fields))) else fields
        return given_what_is_owed(self.view, fields, has_verb)

    def _only(self, readings: list[Fields], always_ask: bool = False) -> list[str] | None:
        """The command, if the readings that the rules take all do the same."""
        written = list(
            dict.fromkeys(
                Choice.of(full) for full in map(self._written, sorted(readings, key=_has_advantage)) if full
            )
        )
        choices = list(islice(self._working(written), _ROWS)) if written[1:] else written
        if len(choices) > 1 or (choices and always_ask):
            raise Unsure(choices, Message("reader.several"))
        return next((list(choice.words[0]) for choice in choices or written), None)

    def _written(self, fields: Fields) -> list[str]:
        # A remark was not typed as a note for the players, so it waits for the Warden. A player's is public.
        kept = {"keep": ""} if "note" in fields and not self.view.players else {}
        full = written_out(self.world, fields | kept)
        return full and [*full, *self.options]

    def _working(self, choices: Iterable[Choice]) -> Iterator[Choice]:
        """Those that the rules take, each with consequences of its own."""
        seen: list[object] = []
        for choice in islice(choices, _MOST_TRIED):
            try:
                what = consequences(self.view, choice.commands)
            except Refused as refusal:
                self.why = self.why or (None if seen else refusal)
                continue
            if what not in seen:
                seen.append(what)
                yield choice

    def _taken_by_the_rules(self) -> list[str] | None:
        """The rules know more than the types do, such as a skill's first letters."""
        taken = next(self._working(map(Choice.of, self.doubtful)), None)
        return list(taken.words[0]) if taken else None

    def _answer_or_offer(self, lines: Sequence["Sentence"]) -> list[str]:
        from cli.language.matcher.offers import likeliest, offers
        from cli.language.matcher.questions import looked_up

        line = likeliest(lines)
        if asked := looked_up(line):
            return [*asked, *self.options]
        named = ""
        if begins_command(self.bare[0]) or len(self.bare) == 1:
            try:
                named = parse(self.words).name
            except Refused as refusal:
                self.why = self.why or refusal
        found = list(offers(line, self.bare))
        # Two words of a command's name are no chance, so `skill add ana xyzzy` can be no other command.
        if named and " " in named:
            found = [offer for offer in found if offer.commands[0]["do"] == named]
        known = self.why
        # A command with a wrong name in it is a slip, and no story.
        if named and known and known.key in ("error.unknown_name", "error.ambiguous_name"):
            found = [offer for offer in found if offer.commands[0]["do"] != "note"]
        spelt_out = dict.fromkeys(choice for offer in found for choice in self._choices(offer.commands))
        choices = list(islice(self._working(spelt_out), _ROWS))
        # What the rules have against a far-fetched candidate is no reason to give.
        reason = known if found and found[0].lacking else self.why
        if choices and reason and reason.key.endswith("_command") and not begins_command(self.bare[0]):
            reason = None
        why = reason or line.unclear_name or _not_understood(line, choices)
        raise Unsure(choices, why) if choices else Refused(why.key, **why.fields)

    def _choices(self, commands: list[Fields]) -> list[Choice]:
        try:
            meanings = [self._meanings(fields, has_verb=False) for fields in commands]
        except Refused:
            return []
        if not all(meanings):
            return []
        others = [self._written(each[0]) for each in meanings[1:]]
        return [
            Choice.of(first, *others) for first in map(self._written, meanings[0]) if first and all(others)
        ]


def _not_understood(line: "Sentence", choices: list[Choice]) -> Message:
    if any(choice.words[0][0] != "note" for choice in choices):
        return Message("reader.guessed")
    if not choices and (line.asks or line.kinds & {"negation", "condition_word"}):
        return Message("play.asked" if line.asks else "play.not_said")
    if unknown := line.unknown():
        return Message("play.not_understood", text=excerpt(line.words[unknown[0]]))
    return Message("play.no_pattern")


def _has_advantage(fields: Fields) -> bool:
    """In `combat + firearms`, the reading without [+] is the likelier."""
    return "adv" in fields
