"""From what people type, in either language, to the id of a term."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache, partial
from typing import Literal, TypeVar, get_args

from ledger.errata.first_spellings import first_spellings
from ledger.errors import Refused, excerpt
from ledger.messages import Message, Spoken
from ledger.words import LANGUAGES, Term, catalogue, comparable, say, term

StatName = Literal["strength", "speed", "intellect", "combat"]
SaveName = Literal["sanity", "fear", "body"]
StatOrSave = Literal[StatName, SaveName]
Rollable = Literal[StatOrSave, "instinct", "loyalty"]
# The rolls that a Condition can affect. `all` is every Check, Save and Panic Check.
Scope = Literal["all", StatOrSave, "panic", "rest", "damage"]
Status = Literal["active", "down", "unconscious", "dying", "comatose", "dead", "retired"]
WoundType = Literal["blunt", "bleeding", "gunshot", "fire", "gore"]
Severity = Literal["flesh", "minor", "major", "lethal", "fatal"]
ClassName = Literal["marine", "android", "scientist", "teamster"]
Tier = Literal["trained", "expert", "master"]
# From nearest to farthest, and from worst to best.
Band = Literal["adjacent", "close", "long", "extreme"]
Outcome = Literal["critical_failure", "failure", "success", "critical_success"]
Mode = Literal["adv", "dis"]

STATS: tuple[StatName, ...] = get_args(StatName)
SAVES: tuple[SaveName, ...] = get_args(SaveName)
STATS_AND_SAVES: tuple[StatOrSave, ...] = get_args(StatOrSave)
ROLLABLE: tuple[Rollable, ...] = get_args(Rollable)
STATUSES: tuple[Status, ...] = get_args(Status)
WOUND_TYPES: tuple[WoundType, ...] = get_args(WoundType)
MODES: tuple[Mode, ...] = get_args(Mode)
# A refusal lists all the terms if there are at most `_LISTED`, and otherwise the nearest `_FEW`.
_LISTED, _FEW = 10, 4

Id = TypeVar("Id", bound=str)


def plain(text: str) -> str:
    """A spelling without its separators, so that `zero-g`, `Zero G` and `zeroG` are one."""
    return comparable(text).replace("-", "").replace("_", "").replace(" ", "")


@cache
def _terms_by_kind(lang: str) -> dict[str, dict[str, str]]:
    kinds: dict[str, dict[str, str]] = {}
    for key, names in catalogue(lang, "term").items():
        kind, _, id = key.partition(".")
        kinds.setdefault(kind, {})[id] = names
    return kinds


@cache
def spellings(kind: str) -> dict[str, str]:
    """Every accepted spelling of the terms of one kind, with the id it stands for."""
    if kind == "item":
        return {**spellings("armor"), **spellings("weapon")}
    if kind == "belonging":
        return {**spellings("gear"), **spellings("item")}
    if kind == "hazard":
        return spellings("condition")
    found = {}
    for lang in LANGUAGES:
        listed = _terms_by_kind(lang).get(kind, {})
        # Folding them in one call takes a third of the time.
        folded = plain("".join(f"{id}|{names}\0" for id, names in listed.items())).split("\0")
        for id, names in zip(listed, folded, strict=False):
            own, *others = names.split("|")
            found[own] = id
            for name in others:
                found.setdefault(name, id)
    return found


def known(kind: str, text: str, later: bool = True) -> str | None:
    """The id that `text` spells in full, if any. Without `later`, only by the first release's spellings."""
    return (spellings(kind) if later else first_spellings(kind)).get(plain(text)) if text else None


@lru_cache(maxsize=64)
def _by_spelling(ids: tuple[str, ...]) -> dict[str, str]:
    return {plain(id): id for id in ids}


def belonging(name: str, own: Iterable[str] = ()) -> str | None:
    """The item that a name spells in full, in the singular or the plural."""
    others = _by_spelling(tuple(own))
    first, _, rest = comparable(name).partition(" ")
    whole = plain(name)
    # Spanish puts the plural on the first word, as in `kits de parches`.
    singulars = [(whole.removesuffix(end), first.removesuffix(end) + plain(rest)) for end in ("s", "es")]
    forms = (whole, *singulars[0], *singulars[1], f"{whole}s")
    return next(filter(None, (others.get(form) or spellings("belonging").get(form) for form in forms)), None)


def pick(kind: str, text: str, among: Iterable[str] | None = None, own: Iterable[str] = ()) -> str:
    """The id that `text` spells or uniquely begins. `own` adds the names that a table invented."""
    options: Mapping[str, str] = spellings(kind)
    if among is not None:
        allowed = dict.fromkeys(among)
        options = {name: id for name, id in options.items() if id in allowed}
        # Terms that a rules file added are not in the catalogue, so match them by their ids.
        options = {**options, **{plain(id): id for id in allowed if plain(id) not in options}}
    invented = {plain(name): name for name in own}
    options = {**options, **invented}
    typed = plain(text)
    if typed in options:
        return options[typed]
    begun = sorted({id for name, id in options.items() if name.startswith(typed)}) if len(typed) > 2 else []
    if len(begun) == 1:
        return begun[0]
    from difflib import get_close_matches

    near = begun or [options[name] for name in get_close_matches(typed[:60], options, 3, 0.6)]
    listed = [Term(_kind_of(kind, id), id) for id in dict.fromkeys(near or options.values())]
    raise Refused(
        "nearest_term" if near else "unknown_term",
        text=excerpt(text),
        what=Message(f"a_{kind}"),
        options=listed if len(listed) <= _LISTED else Spoken(partial(_nearest_few, typed[:60], listed)),
    )


def _nearest_few(typed: str, listed: list[Term], lang: str) -> str:
    from difflib import SequenceMatcher

    names = [term(lang, *each) for each in listed]
    names.sort(key=lambda name: -SequenceMatcher(None, typed, plain(name)).ratio())
    return say(lang, "error.and_others", options=names[:_FEW], count=len(names) - _FEW)


def among_own(text: str, names: Collection[str]) -> str | None:
    """The name among `names` that `text` spells in full, begins, or is a word of."""
    typed = plain(text)
    same = [name for name in names if plain(name) == typed]
    near = [name for name in names if plain(name).startswith(typed) or typed in map(plain, name.split())]
    return same[0] if same else near[0] if typed and len(near) == 1 else None


def one_of(among: Iterable[Id], id: str | None) -> Id | None:
    """`id` with its narrower type, if it is among these."""
    return next((option for option in among if option == id), None)


def pick_among(kind: str, text: str, among: Collection[Id]) -> Id:
    id = pick(kind, text, among)
    return next(option for option in among if option == id)


def _kind_of(kind: str, id: str) -> str:
    return item_term(id).kind if kind in ("item", "belonging") else "condition" if kind == "hazard" else kind


def item_term(id: str) -> Term:
    """The name of a weapon, armor or any other item."""
    return Term(next((kind for kind in ("armor", "weapon") if known(kind, id) == id), "gear"), id)
