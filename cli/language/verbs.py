"""The words that name a command, a Stat or a Save, in either language."""

import re
from collections.abc import Sequence
from functools import cache

from cli.language.signatures import all_commands
from cli.language.translation import english_name
from ledger.engine.command import COMMANDS
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.game.core.rules.terms import SAVES, STATS, plain
from ledger.words import LANGUAGES, catalogue, comparable, term

ROLLED = {**dict.fromkeys((*STATS, "instinct"), "check"), **dict.fromkeys((*SAVES, "loyalty"), "save")}
# After a name, only the phrases read these. Ana need not be their WHO, as in `ana pay 50` and
# `ana treat bo`, or they may mean another command, as in `ana drop dead` and `ana use stimpak`.
_READ_AS_PHRASES = ("pay", "charge", "give", "treat", "dismiss", "drop", "use")
_ABOUT_SOMEONE = [name for name, kind in COMMANDS.items() if kind.positional[:1] == ("who",)]
# The commands that may follow a name as they are.
PERSONAL = (
    *(name for name in _ABOUT_SOMEONE if name not in _READ_AS_PHRASES),
    *("note", "say", "sheet", "owed", "log", "stats", "odds", "accounts"),
)
# The options whose value may be typed alone, with the kind of term that each takes.
TERM_OPTIONS = {"skill": "skill", "weapon": "weapon", "type": "wound", "range": "range", "cover": "cover"}


@cache
def spelt(kind: str) -> dict[str, str]:
    """The vocabularies' words of one kind, in every language, with what each stands for."""
    entries = (entry for lang in LANGUAGES for entry in catalogue(lang, "vocabulary").items())
    own = ((key.partition(".")[2], words) for key, words in entries if key.startswith(f"{kind}."))
    return {plain(word): id for id, words in own for word in words.split("|")}


def verb_kind(command: str) -> str:
    """The kind of token that names a command."""
    return "do_" + command.replace(" ", "_").replace("-", "_")


def is_faces(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]+(?:[,;][0-9]+)*[,;]?", word))


def is_option(word: str) -> bool:
    shaped = word[:1] == "-" and re.fullmatch(r"(?s)(?:-[a-zA-Z]|--[^\W\d_])[^\s=]*(?:=.*)?", word)
    return bool(shaped) and word != "-d%"


def command_in(words: Sequence[str]) -> tuple[str, list[str]] | None:
    """The command that a line begins with, in either language, and the words after it."""
    name = ""
    for count, word in enumerate(words[:2], 1):
        if (name := english_name(name, word) or "?") in all_commands():
            return name, list(words[count:])
    return None


def action_in(words: Sequence[str]) -> tuple[str, list[str]] | None:
    """The command, Stat or Save that the words after a name begin with."""
    if (found := command_in(words)) and found[0] in PERSONAL:
        return found
    stat = terms.known("field", "".join(words[:1]))
    return (stat, list(words[1:])) if stat in ROLLED else None


def is_called(world: World, text: str) -> bool:
    """Whether these are whole words of someone's name."""
    wanted = " ".join(re.findall(r"\w+", comparable(text)))
    spelt_out = (" ".join(re.findall(r"\w+", comparable(sheet["name"]))) for sheet in world.parties())
    return bool(wanted) and any(f" {wanted} " in f" {name} " for name in spelt_out)


def spoken(lang: str, action: str) -> str:
    """How a speaker of `lang` types a command, a Stat or a Save."""
    if action in ROLLED:
        return comparable(term(lang, "field", action))
    return comparable(catalogue(lang, "names").get(f"verb.{action}", action).partition("|")[0])
