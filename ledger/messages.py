"""Sentences that are put into a language only when they are read."""

import re
from collections.abc import Callable

from ledger.words import say


class Message:
    """A catalogue key and its fields, which may be messages too. A key with no area is in `error`."""

    def __init__(self, key: str, /, **fields: object) -> None:
        self.key = key if "." in key else f"error.{key}"
        self.fields = fields

    def text(self, lang: str = "en") -> str:
        """The sentence in `en` or `es`."""
        fields = {name: _in(lang, value) for name, value in self.fields.items()}
        return without_passwords(say(lang, self.key, **fields))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.key!r})"


class Spoken(Message):
    """A message whose text comes from a function of the language, such as a command's name."""

    def __init__(self, words: Callable[[str], str]) -> None:
        self.key, self.fields, self._words = "", {}, words

    def text(self, lang: str = "en") -> str:
        return self._words(lang)


def _in(lang: str, field: object) -> object:
    if type(field) is list:
        return [_in(lang, item) for item in field]
    return field.text(lang) if isinstance(field, Message) else field


def without_passwords(text: str) -> str:
    """A message may repeat what was typed, which may be a database URL in the wrong place."""
    text = re.sub(r"(\w:/{1,3}[^\s:/@]{0,200}):\S{1,500}@", r"\1:***@", text)
    return re.sub(r"(?i)(password=)\S+", r"\1***", text)
