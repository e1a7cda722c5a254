"""One item as people write it: `Pulse Rifle (3 mags)`, `Knife (as Scalpel)`, `Stimpak (x5)`.

Both `import` and the commands read items here, so a change in what it reads needs an erratum.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypedDict

from ledger.game.characters.rules.stat_line_attacks import WoundEffect, band_in, is_anti_armor, wound_effect
from ledger.game.core.rules import terms
from ledger.game.core.rules.terms import Band

ARMOR_FIGURE = re.compile(
    r"\b(ap|pa|dr|rd) ?[:=]? ?([0-9][0-9.]*)|(?<![\w.])([0-9][0-9.]*) ?(ap|pa|dr|rd)\b", re.IGNORECASE
)
_COUNT = re.compile(
    r"(?i)^([0-9]{1,4})(?: ?[x×] | (?!(?:[cmk]?m|ft|feet|met[er]+[so]+|kg|l)\b)|×|x(?=(?-i:[A-Z])))"
    r"(?=[^\W\d])"
    r"|[ (]+[x×] ?([0-9]{1,4})\b\)?|\(([0-9]{1,4})\)$"
)
_DETAILS = re.compile(
    r"(?i)[(:]| [-–—] | (?=[0-9]*d[0-9%])| (?:with|w/|con|\+) (?=[0-9])"
    r"| (?=[0-9]{1,4} (?:mags?|magazines?|clips?|cargador(?:es)?|shots?|rounds?|disparos?|balas?)$)"
)
_DAMAGE = re.compile(r"(?i)[0-9]*d[0-9%].*|[0-9]+ ?(?:dmg|damage|(?:de )?da[ñn]o|wounds?|heridas?)")
DAMAGE_UNIT = re.compile(r"(?i)(?<![^\W\d])(?:dmg|damage|(?:de )?da[ñn]o)\b\.?")
# Finds where the damage ends in `2d10 DMG Gore [+]`, which has only a space before the next detail.
_AFTER_DAMAGE = re.compile(
    r"(?i)\b([0-9]*d[0-9%]++(?: ?[+x×-] ?[0-9d]++)*+"
    r"(?: ?(?:dmg|damage|(?:de )?da[ñn]o|wounds?|heridas?|\[[+-]\]))*+) (?=[^\W\d])"
)
_MAGAZINES = re.compile(
    r"(?i)(?:[x×] ?)?([0-9]{1,4}) ?x? (?:spare |extra )?(?:mags?|magazines?|clips?|cargador(?:es)?)"
)
_SHOTS = re.compile(
    r"(?i)(?=.*[/ ])([0-9]{1,4})(?: ?/ ?([0-9]{1,4}))?"
    r"(?: (?:shots?|rounds?|shells?|charges?|disparos?|balas?|cartuchos?|cargas?))?"
)
_LIKE = re.compile(
    r"(?i)(?:counts |treat |cuenta )?(?:as|como) (?:an? |una? )?(.+?)(?: dmg)?(?: ?(\[[+-]\]))?"
)


class WeaponDetails(TypedDict, total=False):
    # The listed weapon that it counts as, and a [+] or [-] on that damage.
    like: str
    mark: str
    damage: str
    range: Band
    anti_armor: bool
    effect: WoundEffect
    # The shots that come with the weapon, which may be more than its capacity, `size`.
    shots: int
    size: int
    magazines: int


class Thing(NamedTuple):
    name: str
    number: int
    details: list[str]


def uncounted(item: str) -> tuple[str, int]:
    # In `Rifle (3 mags x2)` the number is not the rifle's.
    counted = _COUNT.search(item)
    if not counted or "(" in item[: counted.start()].rpartition(")")[2]:
        return item, 1
    rest = item.replace(counted[0], "", 1).strip()
    name = _DETAILS.split(rest, 1)[0]
    if counted[0].strip().isdigit() and not (terms.belonging(name) or re.search(r"(?i)[^\W\d]s\b", name)):
        # A bare number is a count only before a listed item or a plural, and so not in `44 Magnum`.
        return item, 1
    return rest, int(next(filter(None, counted.groups())))


def read_item(item: str) -> Thing:
    item, count = uncounted(item)
    mark = _DETAILS.search(item, 1)
    name, rest = (item[: mark.start()], item[mark.end() :]) if mark else (item, "")
    details = re.split(r"[(),;]", _AFTER_DAMAGE.sub(r"\1,", rest))
    return Thing(" ".join(name.split()), count, [detail for text in details if (detail := text.strip(" .:"))])


def is_weapon_detail(text: str) -> bool:
    counts = any(pattern.fullmatch(text) for pattern in (_SHOTS, _MAGAZINES, _DAMAGE))
    # `Explosives` is a wound type, but in a list it is something to carry.
    return counts or bool(
        band_in(text) or is_anti_armor(text) or (wound_effect(text) and not terms.belonging(text))
    )


def makes_a_weapon(detail: str) -> bool:
    like = _LIKE.fullmatch(detail)
    return bool(
        terms.known("weapon", like[1])
        if like
        else re.fullmatch(r"(?i).*(?:dmg|damage|da[ñn]o).*|[0-9d+ ]*d[0-9+ ]+", detail)
    )


def read_weapon(details: Iterable[str]) -> tuple[WeaponDetails, list[str]]:
    """The weapon figures in some details, and the details that are not about a weapon."""
    read: WeaponDetails = {}
    unread = []
    for detail in details:
        if (like := _LIKE.fullmatch(detail)) and (id := terms.known("weapon", like[1])):
            read.setdefault("like", id)
            if like[2]:
                read["mark"] = like[2]
        elif found := _MAGAZINES.fullmatch(detail):
            read["magazines"] = int(found[1])
        elif found := _SHOTS.fullmatch(detail):
            read["shots"], read["size"] = int(found[1]), int(found[2] or 0)
        elif band := band_in(detail):
            read["range"] = band
        elif is_anti_armor(detail):
            read["anti_armor"] = True
        elif effect := wound_effect(detail):
            read["effect"] = effect
        elif "damage" not in read and _DAMAGE.fullmatch(detail):
            read["damage"] = detail
        else:
            unread.append(detail)
    return read, unread


def armor_figures(text: str) -> list[tuple[Literal["ap", "dr"], str]]:
    """Each figure in `AP 10, DR 3` or `3 PA`, with its number as written."""
    found = ARMOR_FIGURE.findall(text)
    return [("ap" if (a or b).lower() in ("ap", "pa") else "dr", n or m) for a, n, m, b in found]


def read_armor(thing: Thing) -> tuple[str, list[str]]:
    """The armor's name without its figures, and the details that are not figures."""
    name = " ".join(ARMOR_FIGURE.sub("", thing.name).split()).strip(" ,:[]")
    return name, [text for text in thing.details if ARMOR_FIGURE.sub("", text).strip(" /")]
