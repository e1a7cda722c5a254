"""The stages for a line that is no full command: the short form, the patterns, and the candidates."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from cli.language.arguments import are_well_typed, look_like_a_phrase
from cli.language.choices import Choice, Unsure
from cli.language.matcher.amending import corrected, in_place_of_the_last
from cli.language.matcher.grammar import written_out
from cli.language.matcher.known_names import dead_in
from cli.language.matcher.matching import Fields, without
from cli.language.matcher.phrases import VERBS, best_of, phrase_readings, sentences_of, short_readings
from cli.language.matcher.tokens import Sentence
from cli.language.owed import as_total, choices_made, given_what_is_owed
from cli.language.parser import MissingOption, parse
from cli.language.translation import english_name, english_options
from cli.language.trial import consequences, refusal_of
from cli.language.unquoted import split_options, values_joined
from ledger import Refused
from ledger.errors import excerpt
from ledger.messages import Message
from ledger.words import LANGUAGES
from projections.view import View

_ROWS, _MOST_TRIED = 3, 14


class Stages:
    def __init__(self, view: View, words: list[str]) -> None:
        self.view, self.world, self.words = view, view.world, words
        self.bare, self.options = split_options(values_joined(words))
        self.begins_command = bool(english_name("", self.bare[0]))
        # The first thing that was wrong with the line as a command, which is the best reason to give.
        self.why: Refused | None = None
        # Short readings with an argument that is not of its type, such as a Condition of the table's own.
        self.doubtful: list[Choice] = []

    def full_command(self) -> list[str]:
        """The one command that the line surely means. Otherwise it raises `Unsure`, or another refusal."""
        lines = sentences_of(self.world, self.bare)
        if full := self._short_form(lines) or self._phrase(lines):
            return full
        # The rules know more than the types do, such as a skill's first letters.
        if taken := next(self._working(self.doubtful), None):
            return list(taken.words[0])
        # The rest is imported late, because most lines need none of it.
        from cli.language.matcher.clauses import rolls_in_turn
        from cli.language.matcher.typos import likeliest, parted

        tidied, words = lines, parted(min(lines, key=lambda line: len(line.unknown())))
        if (dead := dead_in(self.world, words)) or words != self.bare or len(lines) < len(LANGUAGES):
            tidied = sentences_of(self.world, words, dead)
            full = self._phrase(tidied)
        full = full or self._group_roll(max(map(rolls_in_turn, tidied), key=len))
        return full or self._answer_or_offer(likeliest(tidied), lines)

    def _short_form(self, lines: Sequence[Sentence]) -> list[str] | None:
        found = sorted(short_readings(lines), key=lambda each: each.cost)
        return self._given_what_is_owed(best_of([f for f in found if self._is_well_typed(f.fields)]))

    def _is_well_typed(self, fields: Fields) -> bool:
        if fields["do"] == "settle" and "who" not in fields:
            return True
        try:
            if fields["do"] == "settle" and "choice" in fields:
                rolls = {"-d", "--dice", "--roll", "--dados", "--tirar"} & set(self.options)
                return not rolls and bool(choices_made(self.view, fields["who"], fields["choice"].split()))
            value = parse(full := self._written(fields)).value
        except Refused as refusal:
            self.why = self.why or refusal
            return False
        if value and look_like_a_phrase(self.world, value):
            return False
        if not value or are_well_typed(self.world, value):
            return True
        if fields.get("who") != self.bare[0] or (self.bare[1:] and not self.begins_command):
            self.doubtful.append(Choice.of(full))
        return False

    def _phrase(self, lines: Sequence[Sentence]) -> list[str] | None:
        found = [fields for fields in phrase_readings(lines) if self._keeps_the_words(fields)]
        # A command that lacks only its reason is offered with one, and not completed unasked.
        if isinstance(self.why, MissingOption) and any(each["do"] == self.bare[0] == "set" for each in found):
            return None
        retracts = found and any("retraction" in line.kinds for line in lines)
        if retracts and (amend := in_place_of_the_last(self.view, written_out(self.world, found[0]))):
            raise Unsure([Choice.of([*amend, *self.options]), Choice.of(self._written(found[0]))])
        # `takes` says what happens, but `ana got 8 damage` may as well report a roll.
        kinds = [{token.kind for token in tokens} for line in lines for tokens in line.tokens]
        has_verb = any(here & VERBS and not here & {"damage", "wound_word", "score"} for here in kinds)
        return self._given_what_is_owed(found, has_verb)

    def _group_roll(self, rolls: list[Fields]) -> list[str] | None:
        """The rolls as one command, if each works alone. Otherwise someone with [+] takes the next face."""
        whole = [roll for roll in rolls if len([*self._working(self._choices([roll]))]) == 1]
        group = {field: ",".join(roll[field] for roll in rolls) for field in ("who", "dice")}
        is_whole = whole and len(whole) == len(rolls) == len(self.view.parties(group["who"]))
        return self._given_what_is_owed([rolls[0] | group]) if is_whole else None

    def _keeps_the_words(self, fields: Fields) -> bool:
        """Free text is recorded as it was typed, and never as it was tidied."""
        free = ("text", "title", "name") if fields["do"] == "npc add" else ("text", "title")
        return all(fields.get(field, "") in " ".join(self.bare) for field in free)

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
            return [corrected(self.view, fields)]
        if fields["do"] == "settle" and "choice" in fields:
            return choices_made(self.view, fields["who"], fields["choice"].split()) or [fields]
        if fields["do"] == "save" and fields.keys() == {"do", "who", "stat"} and not self.options:
            return choices_made(self.view, fields["who"], [fields["stat"]]) or [fields]
        # In `ana attack crawler 27 18`, one number is left for several dice.
        amount, faces = fields.get("amount", fields.get("expr", "")), fields.get("dice", "")
        sums = faces and "total" not in fields and ("d" in amount or ("target" in fields and "," in faces))
        if sums and refusal_of(self.view, self._written(fields)):
            fields = fields if refusal_of(self.view, self._written(as_total(fields))) else as_total(fields)
        return given_what_is_owed(self.view, fields, has_verb)

    def _only(self, readings: list[Fields], always_ask: bool = False) -> list[str] | None:
        """The command, if the readings that the rules take all do the same."""
        # In `combat + firearms`, the reading without [+] is the likelier.
        lines = map(self._written, sorted(readings, key=lambda fields: "adv" in fields))
        written = list(dict.fromkeys(Choice.of(full) for full in lines if full))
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

    def _answer_or_offer(self, line: Sentence, as_typed: Sequence[Sentence]) -> list[str]:
        from cli.language.matcher.offers import offers
        from cli.language.matcher.questions import looked_up

        if asked := looked_up(line):
            return [*asked, *self.options]
        named = ""
        if self.begins_command or len(self.bare) == 1:
            try:
                named = parse(self.words).name
            except Refused as refusal:
                self.why = self.why or refusal
        found = [o for o in offers(line, as_typed) if o.lacking or self._keeps_the_words(o.commands[0])]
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
        if choices and reason and reason.key.endswith("_command") and not self.begins_command:
            reason = None
        why = reason or line.unclear_name or _not_understood(line, choices)
        raise Unsure(choices, why) if choices else Refused(why.key, **why.fields)

    def _choices(self, commands: list[Fields]) -> list[Choice]:
        # A command has one note, so a typed `--note` replaces the remark.
        if any(word.startswith("--note") for word in english_options("note", self.options)):
            commands = [without(fields, "note") for fields in commands]
        with suppress(Refused, IndexError):
            first, *others = (self._meanings(fields, has_verb=False) for fields in commands)
            rest = [self._written(meanings[0]) for meanings in others]
            return [Choice.of(full, *rest) for full in map(self._written, first) if full and all(rest)]
        return []


def _not_understood(line: Sentence, choices: list[Choice]) -> Message:
    if any(choice.words[0][0] != "note" for choice in choices):
        return Message("reader.guessed")
    if not choices and (line.asks or line.kinds & {"negation", "condition_word"}):
        return Message("play.asked" if line.asks else "play.not_said")
    if unknown := line.unknown():
        return Message("play.not_understood", text=excerpt(line.words[unknown[0]]))
    return Message("play.no_pattern")
