"""Plurals, articles, gender and lists."""

import pytest

from ledger.words import LANGUAGES
from projections.grammar import Grammar, gender

PLURAL = (
    "the rats|The Rats|Rats|giant rats|the Hollow Men|the things in the wall|3 crawlers|two guards|Guards 2|"
    "the Rime Crawlers|las ratas|Los Huecos|Ratas gigantes|Arañas|unos mineros|las cosas de la pared"
)
SINGULAR = (
    "the rat|Hollis|Jones|Carlos|Dr. Reyes|Voss|the swarm of rats|the Abyss|the virus|the Nemesis|the chaos|"
    "a nest of spiders|1 rat|Two|the captain's|Rat 2|la rata|el enjambre de ratas|el virus|El Sacamuelas|"
    "Reina de las ratas|Nido de arañas|the|7"
)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_name_is_plural_whichever_language_it_is_in(lang):
    is_plural = Grammar(lang).is_plural
    assert [name for name in PLURAL.split("|") if not is_plural(name)] == []
    assert [name for name in SINGULAR.split("|") if is_plural(name)] == []


def test_numbers_take_the_languages_separators():
    assert [Grammar(lang).number("12,345.6") for lang in ("en", "es")] == ["12,345.6", "12.345,6"]


def test_gender_comes_from_the_first_pronoun():
    pronouns = ("She/her", "ella", "he / him", "Él", "they/them", "")
    assert [gender(typed) for typed in pronouns] == ["she", "she", "he", "he", None, None]
