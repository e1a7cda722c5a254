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

FACES = re.compile(r"[0-9]+(?:[,;][0-9]+)*[,;]?")
ROLLED = {**dict.fromkeys((*STATS, "instinct"), "check"), **dict.fromkeys((*SAVES, "loyalty"), "save")}
# After a name, only the phrases read these. Ana need not be their WHO, as in `ana pay 50` and
# `ana treat bo`, or they may mean another command, as in `ana drop dead` and `ana use stimpak`.
_READ_AS_PHRASES = ("pay", "charge", "give", "treat", "dismiss", "drop", "use")
# The commands that may follow a name as they are.
PERSONAL = (
    *(
        name
        for name, kind in COMMANDS.items()
        if kind.positional[:1] == ("who",) and name not in _READ_AS_PHRASES
    ),
    *("note", "say", "sheet", "owed", "log", "stats", "odds", "accounts"),
)

# The options whose value may be typed alone, with the kind of term that each takes.
TERM_OPTIONS = {"skill": "skill", "weapon": "weapon", "type": "wound", "range": "range", "cover": "cover"}
# `give ana explosives` teaches her nothing.
ALSO_THINGS = ("explosives", "firearms", "computers", "art", "industrial_equipment")


@cache
def spelt(kind: str) -> dict[str, str]:
    """The short form's own words of one kind, in every language, with what each stands for."""
    return {
        plain(word): key.partition(".")[2]
        for lang in LANGUAGES
        for key, words in catalogue(lang, "names" if kind == "name" else "vocabulary").items()
        if key.startswith(f"{kind}.")
        for word in words.split("|")
    }


def verb_kind(command: str) -> str:
    """The kind of token that names a command."""
    return "do_" + command.replace(" ", "_").replace("-", "_")


def is_option(word: str) -> bool:
    return bool(re.fullmatch(r"(?:-[a-zA-Z]|--[^\W\d_])[^\s=]*(?:=.*)?", word, re.DOTALL)) and word != "-d%"


@cache
def command_words() -> dict[str, str]:
    commands = all_commands()
    named = {word: name for word, name in spelt("name").items() if name in commands}
    return {**named, **spelt("verb"), **{plain(name): name for name in commands}}


@cache
def groups() -> frozenset[str]:
    """The first words of the commands that have two."""
    return frozenset(name.split()[0] for name in all_commands() if " " in name)


@cache
def action_words() -> dict[str, str]:
    """What may follow a name, by spelling: a command, a Stat or a Save."""
    found = {word: id for word, id in terms.spellings("field").items() if id in ROLLED}
    return {**found, **{word: name for word, name in command_words().items() if name in PERSONAL}}


def spelt_first(words: Sequence[str], known: dict[str, str]) -> tuple[str, list[str]] | None:
    """What the first two words or the first one spell, and the words after that."""
    for count in (2, 1):
        head = words[:count]
        if len(head) < count or not all(word[:1].isalpha() for word in head):
            continue
        found = known.get(plain("".join(head)))
        # `attack s` is an attack on someone, not `attacks`.
        if found and (count == 1 or not found.isalpha()):
            return found, list(words[count:])
    return None


def command_in(words: Sequence[str]) -> tuple[str, list[str]] | None:
    """The command that a line begins with, in either language."""
    return spelt_first(words, command_words())


def begins_command(word: str, lang: str | None = None) -> bool:
    """Whether a full command can begin with this word, in English alone or by default in any language."""
    return (
        word.lower() in all_commands()
        or word.lower() in groups()
        or bool(not lang and english_name("", word))
    )


def action_in(words: Sequence[str]) -> tuple[str, list[str]] | None:
    """The command, Stat or Save that the words after a name spell or uniquely begin."""
    if found := spelt_first(words, action_words()):
        return found
    begun = actions_begun(words[0]) if words else []
    return (begun[0], list(words[1:])) if len(begun) == 1 else None


def is_called(world: World, text: str) -> bool:
    """Whether these are whole words of someone's name."""
    wanted = " ".join(re.findall(r"\w+", comparable(text)))
    spelt_out = (" ".join(re.findall(r"\w+", comparable(sheet["name"]))) for sheet in world.parties())
    return bool(wanted) and any(f" {wanted} " in f" {name} " for name in spelt_out)


def is_no_item(text: str) -> bool:
    """Whether what is given is a Condition, a skill or a number of the sheet, as in `give ana nightmares`."""
    kinds = ("condition", "skill", "field", "treatment")
    known = {*(terms.known(kind, text) for kind in kinds), spelt("word").get(plain(text))} - {
        None,
        *ALSO_THINGS,
    }
    return bool(known) and not terms.known("belonging", text)


@cache
def _words_of(*kinds: str) -> frozenset[str]:
    entries = (entry for lang in LANGUAGES for entry in catalogue(lang, "vocabulary").items())
    return frozenset(word for key, words in entries if key.startswith(kinds) for word in words.split("|"))


def is_negation(word: str) -> bool:
    return word.lower() in _words_of("say.negation")


def is_small(word: str) -> bool:
    """Whether it is an article, a preposition, a filler or a negation, in any language."""
    return word.lower() in _words_of("say.article.", "say.link.", "say.filler", "say.negation")


def actions_begun(word: str) -> list[str]:
    # `not` is never short for `note`.
    typed = plain(word) if word[:1].isalpha() and not is_negation(word) else ""
    begun = {name: id for name, id in action_words().items() if len(typed) > 2 and name.startswith(typed)}
    # A command's full name in Spanish is not shortened: `com` is for `combate`, and `cuenta` is a verb.
    return sorted({id for name, id in begun.items() if name not in spelt("name") or _is_short(name, id)})


def _is_short(word: str, action: str) -> bool:
    return word == plain(action) or word in spelt("verb")


def spoken(lang: str, action: str) -> str:
    """How a speaker of `lang` types a command, a Stat or a Save."""
    if action in ROLLED:
        return comparable(term(lang, "field", action))
    return comparable(catalogue(lang, "vocabulary").get(f"verb.{action}", action).partition("|")[0])
