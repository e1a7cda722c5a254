"""Whether a text names something."""

import re
from collections.abc import Iterable

from projections.search import words_of

_ARTICLES = frozenset(("the", "a", "an", "el", "la", "los", "las", "un", "una"))
# Articles and titles, which do not distinguish one name from another.
_TITLES = (
    "the a an el la los las un una of de del and y van von dr dra doctor doctora mr mrs ms sr sra captain "
    "capitan capitana commander comandante sergeant sargento lieutenant teniente officer oficial agent "
    "agente chief jefe jefa"
)


def key_words(text: str) -> list[str]:
    """A name's words, without its article."""
    words = words_of(text)
    return words[1:] if words[1:] and words[0] in _ARTICLES else words


def is_article(text: str) -> bool:
    return text.casefold() in _ARTICLES


def _same_word(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) > 2 and short.isalpha() and long in (f"{short}s", f"{short}es"))


def is_same(name: str, typed: str) -> bool:
    return "".join(key_words(name)) == "".join(key_words(typed))


def is_part(name: str, typed: str) -> bool:
    """Whether each typed word is a word of the name, in the singular or the plural."""
    return all(any(_same_word(word, part) for part in words_of(name)) for word in key_words(typed))


def has_phrase(text: str, name: str) -> bool:
    said, wanted = words_of(text), key_words(name)
    starts = range(len(said) - len(wanted) + 1) if wanted else ()
    return any(all(map(_same_word, said[start : start + len(wanted)], wanted)) for start in starts)


class Names:
    """The names of one subject, and the single words that are enough to mean it."""

    def __init__(self, names: Iterable[str], others: Iterable[str] | None = None) -> None:
        """Single words match only if `others`, the other subjects' names, is given and lacks them."""
        self._names = [name for name in dict.fromkeys(names) if key_words(name)]
        self._proper: set[str] = set()
        self._last: set[str] = set()
        if others is not None:
            shared = {word for name in (_TITLES, *others) for word in words_of(name)}
            for words in map(key_words, self._names):
                self._proper.update(word for word in words if word.isalpha() and word not in shared)
                self._last.update(self._proper.intersection(words[-1:]))

    def needles(self) -> list[str]:
        longest = (max(key_words(name), key=lambda w: (not w.isdigit(), len(w))) for name in self._names)
        # A plural name is also found in the singular.
        stems = (re.sub(r"(?<=...)e?s$", "", word) for word in (*longest, *self._proper))
        return ["" if stem.isdigit() else f" {stem}" for stem in dict.fromkeys(stems)]

    def are_in(self, text: str) -> bool:
        """Whether the text has a whole name, a name's last word, or another of its words capitalised."""
        capitalised = " ".join(word for word in re.findall(r"\w+", text) if word[0].isupper())
        return (
            any(has_phrase(text, name) for name in self._names)
            or not self._last.isdisjoint(words_of(text))
            or not self._proper.isdisjoint(words_of(capitalised))
        )
