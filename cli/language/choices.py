"""What the reader answers: the choices that a line could stand for."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.language.parser import find_command, parse
from cli.language.translation import typed_in
from ledger import Refused
from ledger.engine.command import Command
from ledger.engine.value import Value
from ledger.messages import Message, Spoken


class Choice(NamedTuple):
    """One meaning of a line: one or more commands, which are recorded all or none."""

    # Each command in its full English syntax.
    words: tuple[tuple[str, ...], ...]

    @staticmethod
    def of(*commands: Sequence[str]) -> "Choice":
        return Choice(tuple(map(tuple, commands)))

    @property
    def commands(self) -> list[Value | None]:
        """Each is a `Command`, a `Request` that records nothing, or None for `--help`."""
        return [parse(words).value for words in self.words]

    @property
    def records(self) -> bool:
        return any(isinstance(command, Command) for command in self.commands)

    def lines(self, lang: str = "en") -> list[str]:
        """The commands as a speaker of `lang` would type them."""
        return [typed_in(lang, *find_command(words)) for words in self.words]


class Unsure(Refused):
    """The line needed a guess, so nothing was recorded. A front end that can ask offers `choices`."""

    def __init__(self, choices: Sequence[Choice], why: Message | None = None) -> None:
        def listed(lang: str) -> str:
            joiner = f"\n{Message('reader.and_then').text(lang)}\n  "
            return "".join(f"\n  {joiner.join(choice.lines(lang))}" for choice in choices)

        self.choices, self.why = list(choices), why or Message("reader.guessed")
        super().__init__("reader.unsure", why=self.why, lines=Spoken(listed))


class Reading(NamedTuple):
    """If `sure`, there is one choice. Otherwise `refusal` says why, with up to three choices, best first."""

    sure: bool
    choices: Sequence[Choice] = ()
    refusal: Refused | None = None

    def only(self) -> list[str]:
        """The words of the one command that is sure. Anything else raises the refusal."""
        if self.refusal:
            raise self.refusal
        return list(self.choices[0].words[0])
