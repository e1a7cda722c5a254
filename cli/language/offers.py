"""The lines that a refusal offers in place of the one that was typed."""

from collections.abc import Sequence

from cli.language.translation import typed_in
from ledger.messages import Message, Spoken


class Offers(Spoken):
    """A field of an error: full commands, each on a line of its own."""

    def __init__(self, commands: Sequence[list[str]]) -> None:
        super().__init__(lambda lang: "".join(f"\n  {line}" for line in self.lines(lang)))
        self.commands = commands

    def lines(self, lang: str) -> list[str]:
        return [typed_in(lang, words) for words in self.commands]


def offered_by(error: Message, lang: str) -> list[str]:
    return [
        line for field in error.fields.values() if isinstance(field, Offers) for line in field.lines(lang)
    ]
