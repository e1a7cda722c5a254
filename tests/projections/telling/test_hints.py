"""What to type next is said at the Warden's keyboard. Every other reader gets the fact alone."""

import re

import pytest

from cli.serve.feed import explained, feed
from ledger import Ledger
from ledger.words import LANGUAGES, catalogue
from projections import View

TYPED = re.compile(r"`|--[a-z]")
SHIP = "--thrusters 40 --battle 50 --systems 35 --hull 2 --fuel 10 --megadamage 1d5"
HINTED = (
    "give ana vaccsuit",
    "give bo crowbar",
    "pay ana 6kcr",
    "wound ana --type blunt -d 0",
    "treat ana medpod",
    f"ship add Heron {SHIP}",
    f"ship add Jackal {SHIP}",
    "attack jackal heron -d 12,3",
    "wait 1y",
)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_sentence_that_names_a_command_has_a_form_without_it(lang):
    told = catalogue(lang, "tell")
    hinted = [key for key, text in told.items() if TYPED.search(text)]
    assert hinted and [key for key in hinted if f"{key}.fact" not in told] == []
    assert [key for key in told if key.endswith(".fact") and key.removesuffix(".fact") not in told] == []


@pytest.mark.parametrize(("lang", "fact"), [("en", "It takes 7 d"), ("es", "Lleva 7 d")])
def test_only_the_wardens_terminal_is_told_which_command_to_type(crew, lang, fact):
    crew.do(*HINTED)
    assert " 1w`" in crew.do(f"log --lang {lang}")
    with Ledger.open(crew.where) as ledger:
        view = View(ledger, players=True)
        told = [*feed(view, lang, view.at + 1), *(explained(view, lang, n + 1) for n in range(view.at))]
    lines = [text for entry in told for text, _, _ in entry["lines"]]
    assert fact in lines and [line for line in lines if TYPED.search(line)] == []
    frames = re.search(r'id="frames">(.*)</script>', crew.do(f"recap --format html --lang {lang}"))[1]
    assert fact in frames and not TYPED.search(frames)
