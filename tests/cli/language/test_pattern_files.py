"""The pattern files name only commands, fields and kinds of word that exist."""

import re

import pytest

from cli.language.matcher import completions
from cli.language.matcher.phrases import written_patterns
from cli.language.matcher.vocabulary import every_key, meanings_in
from cli.language.signatures import all_commands, value_type
from ledger.words import LANGUAGES
from ledger.words.pattern_files import lines_of

# These come from the campaign, or from the shape or the place of a word.
NOT_IN_A_VOCABULARY = {
    *("name", "owner", "subject", "player_name", "count_or_name", "creditor", "ship", "stash"),
    *("player", "creature", "hidden", "contract", "counter", "similar_counter", "known_place"),
    *("held_item", "held_weapon", "the_item", "plural", "setting", "attacks", "question_mark"),
    *("digits", "money", "less_health", "rounds", "plus", "minus", "set_last"),
}


@pytest.fixture(scope="module")
def meanings():
    return [{each for key in every_key(lang) for each in meanings_in(lang, key)} for lang in LANGUAGES]


def test_every_pattern_is_for_a_command_and_has_words_in_both_languages(meanings):
    assert {pattern.command for pattern in written_patterns()} <= set(all_commands())
    english, spanish = ({meaning.kind for meaning in each} for each in meanings)
    assert english == spanish
    for pattern in written_patterns():
        keywords = [slot.kinds for slot in pattern.own_slots if not slot.field]
        assert all(slot <= english | NOT_IN_A_VOCABULARY for slot in keywords), keywords


def doubts():
    return [row[2:].split(": ") for row in lines_of("doubts.txt")]


def conditions():
    rows = [row for _, row in doubts()] + [row.split(": ")[1] for row in lines_of("questions.txt")]
    steps = [step for pattern in written_patterns() for step in pattern.steps if "=" not in step]
    return [*" ".join(rows).split(), *(step for step in steps if not hasattr(completions, step))]


def test_every_doubt_is_about_commands_that_exist():
    assert {name for commands, _ in doubts() for name in commands.split(", ")} <= {"*", *all_commands()}


def test_no_condition_has_a_misspelt_field_or_kind(meanings):
    kinds = {meaning.kind for meaning in meanings[0]} | NOT_IN_A_VOCABULARY
    kinds |= {meaning.value for meaning in meanings[0] if meaning.kind == "link"}
    fields = {field for name in all_commands() for field in value_type(name).fields} | {"_named", "thing"}
    for pattern in written_patterns():
        fields |= {*pattern.fixed, *(slot.field for slot in pattern.own_slots)}
    for condition in conditions():
        left, operator, right = re.fullmatch(r"!?([\w|]+)([>~:?]?)(.*)", condition).groups()
        assert set(left.split("|")) <= (kinds if operator in ("", ">") else fields), condition
        assert operator in ("", "~") or set(right.split("|")) <= kinds, condition
