"""Articles, plurals, gender, lists and numbers. The words that they need are in the `grammar` catalogue.

Spanish "al" and "del" are made in `ledger.words.filled`, because error messages need them too.
"""

from collections.abc import Sequence
from itertools import takewhile

from ledger.words import LANGUAGES, catalogue, comparable


def capitalised(text: str) -> str:
    """Capitalise a first word that is all in lower case: "the thing", but not "iRobot"."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text


def form(forms: str, plural: bool) -> str:
    """One side of a catalogue's `singular|plural`. A text without a bar serves for both."""
    return forms.split("|")[-1 if plural else 0]


def gender(pronouns: str) -> str | None:
    """`she` or `he`, from pronouns such as `she/her` or `él` in any language. None for any others."""
    first = comparable(pronouns.partition("/")[0])
    for name in ("she", "he"):
        if any(first == catalogue(lang, "grammar")[f"pronoun.{name}"] for lang in LANGUAGES):
            return name
    return None


class Grammar:
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def _rule(self, key: str) -> str:
        return catalogue(self.lang, "grammar")[key]

    def _words(self, key: str) -> tuple[str, ...]:
        return tuple(self._rule(key).split())

    def listed(self, items: Sequence[str]) -> str:
        """`Ana, Bo and Cy`."""
        if len(items) < 2:
            return "".join(items)
        # Spanish says "e" before the sound of "i".
        last = items[-1].casefold().lstrip("«")
        key = "and_i" if last.startswith(("i", "í", "hi")) and not last.startswith(("hie", "hia")) else "and"
        return f"{', '.join(items[:-1])} {self._rule(key)} {items[-1]}"

    def number(self, english: str) -> str:
        """A number written as `12,345.6`, with this language's separators."""
        return english.translate({ord(","): self._rule("thousands"), ord("."): self._rule("decimal")})

    def with_article(self, name: str) -> str:
        """`the medbay`. Only a common noun in the catalogue gets an article: any other word may be a name."""
        words = name.split()
        noun_is_last = self._rule("main_word") == "last"
        # "cargo bay" takes an article, but "a bay" and "ana's bay" must not get a second one.
        if not name.islower() or (noun_is_last and not set(words[:-1]) <= set(self._words("kinds_of_place"))):
            return name
        noun = words[-1 if noun_is_last else 0]
        groups = (group.replace(":", "").split() for group in self._rule("articles").split("|"))
        return next((f"{article} {name}" for article, *nouns in groups if noun in nouns), name)

    def is_plural(self, name: str) -> bool:
        """Whether a name takes a plural verb. It may be in either language, whatever the sentence's is."""
        words = comparable(name).split()
        if words[1:] and words[0].isdecimal():
            return words[0] != "1"
        grammars = [self, *map(Grammar, LANGUAGES)]
        # An article shows which language the name is in.
        known = [grammar for grammar in grammars if set(words[:1]) & set(grammar._determiners())]
        return any(grammar._is_plural(words) for grammar in known or grammars)

    def _determiners(self) -> tuple[str, ...]:
        return self._words("before_singular") + self._words("before_plural") + self._words("before_either")

    def _is_plural(self, words: list[str]) -> bool:
        # "the swarm of rats" is one swarm, and the number in "Guards 2" is no noun.
        links = {word for lang in LANGUAGES for word in Grammar(lang)._words("after_noun")}
        words = [*takewhile(lambda word: word not in links, filter(str.isalpha, words))]
        if not words or words[0] in self._words("before_singular"):
            return False
        noun = words[-1 if self._rule("main_word") == "last" else 0]
        if noun in self._words("plural_nouns") or (words[1:] and words[0] in self._words("before_plural")):
            return True
        # Without an article a final "s" says nothing: Jones and Carlos are one person each.
        common = words[0] in self._words("before_either")
        return common and noun.endswith("s") and not noun.endswith(self._words("singular_endings"))

    def collective(self, plural: str) -> str:
        """Remove "each" from a plural clause, for a group that has one name and one sheet."""
        for word in self._rule("each").split("|"):
            plural = plural.removeprefix(f"{word} ").replace(f" {word}", "")
        return plural
