import json
from collections import Counter
from string import Formatter

import pytest

from ledger.engine.topics import TOPIC_NAMED
from ledger.words import LANGUAGES, catalogue
from projections.telling.registry import log_teller
from tests.support import REPOSITORY
from tests.support.source import calls_of, texts_of

WORDS = REPOSITORY / "ledger/words"
AREAS = sorted(path.stem for path in (WORDS / "en").glob("*.json"))
# Help that is data and not prose.
IN_ENGLISH_ONLY = ("commands.", "page.", "first_evening")


def fields(sentence):
    return {field for _, field, _, _ in Formatter().parse(sentence) if field is not None}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys_and_fields(area):
    english, spanish = catalogue("en", area), catalogue("es", area)
    if area == "help":
        english = {key: text for key, text in english.items() if not key.startswith(IN_ENGLISH_ONLY)}
    assert english.keys() == spanish.keys()
    assert [key for key in english if fields(english[key]) != fields(spanish[key])] == []
    assert all(english.values()) and all(spanish.values())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_key_is_in_one_file(lang):
    files_per_key = Counter()
    for path in (WORDS / lang).rglob("*.json"):
        read = json.loads(path.read_bytes())
        areas = read if path.parent.name == "game" else {path.stem: read}
        files_per_key.update((area, key) for area, entries in areas.items() for key in entries)
    assert [key for key, count in files_per_key.items() if count > 1] == []
    assert {area for area, _ in files_per_key} == set(AREAS)


def test_every_message_in_the_source_has_a_sentence_and_fills_its_fields():
    made = calls_of("Message", "LedgerError", "Refused", "StorageTrouble", "Forbidden", "Stale")
    keyed = [(path, call, key) for path, call in made if call.args for key in texts_of(call.args[0])]
    assert len(keyed) > 300
    for path, call, key in keyed:
        area, name = key.split(".", 1) if "." in key else ("error", key)
        assert name in catalogue("en", area), f"{path}: {key}"
        given = {keyword.arg for keyword in call.keywords}
        assert None in given or fields(catalogue("en", area)[name]) <= given, f"{path}: {key}"


def test_every_key_that_is_said_is_in_a_catalogue():
    keys = {f".{area}.{name}" for area in AREAS for name in catalogue("en", area)}
    # A `say` of one area, or of one part of an area, is given the end of the key.
    ends = {key[dot + 1 :] for key in keys for dot, letter in enumerate(key) if letter == "."}
    said = [(path, key) for path, call in calls_of("say") for word in call.args[:2] for key in texts_of(word)]
    assert len(said) > 200
    assert [(path, key) for path, key in said if key not in ends and key not in LANGUAGES] == []


def test_every_event_can_be_told():
    assert len(TOPIC_NAMED) > 40
    assert all(callable(log_teller(topic.declaration)) for topic in TOPIC_NAMED.values())
