"""The stat line reader of rules revision 1, for lines such as `[C:65 Claws 2d10 DMG I:55 W:3(20)]`."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import MARKS, parse_amount
from ledger.game.gear.rules import armory
from ledger.words import comparable

_Labelled = Literal["combat", "instinct", "ap", "dr", "max_wounds", "max_health", "loyalty"]
_LABELS: dict[_Labelled, str] = {
    "combat": "c combat combate",
    "instinct": "i instinct instinto",
    "ap": "ap pa armor armour armadura proteccion",
    "dr": "dr rd",
    "max_wounds": "w h wounds wound heridas herida",
    "max_health": "health hp salud",
    "loyalty": "l loyalty lealtad",
}
_FIELD_OF = {label: field for field, labels in _LABELS.items() for label in labels.split()}
_FIGURE = re.compile(
    r"(?<!\w)([^\W\d]{1,12}) ?(:?) ?([0-9]{1,7})(?![0-9]|[dD][0-9%])%?(?: ?\( ?([0-9]{1,7}) ?\))?"
)
_DICE = r"[0-9]{0,4}d(?:[0-9]{1,7}|%)(?: ?[+-] ?[0-9]{1,7}(?![0-9d]))?(?: ?[x×] ?[0-9]{1,3}\b)?"
_UNIT = r"(?:dmg|damage|(?:de )?da[ñn]o|d[ñn]o?)\b"
# A wound type counts only where it ends the attack: in `2d10 DMG Fire Breath 1d10` it starts a name.
_TYPE = (
    r"(?:[ ,+(]{0,4}(blunt|bleeding|gunshot|fire|gore|contundente|sangrado|disparo|fuego|desgarro)"
    r"(?: force)? ?(\[[+-]\])?\)?(?= ?(?:$|[;,.\]/|]|(?:or|o|u) )))?"
)
_ATTACK = re.compile(
    rf"(?<!\w)(?:({_DICE}) ?(\[[+-]\])?(?: ?{_UNIT})?|([0-9]{{1,7}}) ?{_UNIT}"
    r"|([0-9]{1,2}) (?:wounds?|heridas?)\b(?! ?:))"
    r" ?(\[[+-]\])? ?(\(?(?:aa|anti-? ?arm(?:ou?r|adura))\b\)?)?" + _TYPE,
    re.IGNORECASE,
)
_BETWEEN_ATTACKS = r"(?i)^ ?(?:and|y) |,|(?<!\S)(?:or|o|u)(?!\S)"
_LONGEST = 1_000


def parse_stat_line(typed: str) -> armory.StatLine:
    """The sheet fields that a stat line gives. Its attacks come back as `weapons`."""
    line = " ".join(typed.replace("*", " ").split())
    if len(line) > _LONGEST:
        raise Refused("text_too_long", limit=_LONGEST)
    line = re.sub(r"(?i)damage reduction|reducci[oó]n de da[nñ]o", "DR", unicodedata.normalize("NFC", line))
    fields: armory.StatLine = {}

    def take(figure: re.Match[str]) -> str:
        field = _FIELD_OF.get(comparable(figure[1]))
        if field is None:
            if figure[2] and len(figure[1]) < 3:
                raise Refused("bad_stat_line", text=excerpt(figure[0]))
            return figure[0]
        if field in fields or (figure[4] and (field != "max_wounds" or "max_health" in fields)):
            raise Refused("bad_stat_line", text=excerpt(figure[0]))
        fields[field] = int(figure[3])
        if figure[4]:
            fields["max_health"] = int(figure[4])
        return ";"

    rest = _FIGURE.sub(take, line)
    if not fields.keys() & {"combat", "instinct"}:
        raise Refused("bad_stat_line", text=excerpt(typed))
    if "max_health" in fields:
        fields["health"] = fields["max_health"]
    return {"max_wounds": 1, **fields, "weapons": _attacks(rest)}


def _attacks(text: str) -> dict[str, armory.Weapon]:
    weapons: dict[str, armory.Weapon] = {}
    start = 0
    for attack in _ATTACK.finditer(text):
        before = text[start : attack.start()]
        _refuse_figures(before.rpartition(";")[0])
        start = attack.end()
        name = _attack_name(before.rpartition(";")[2])
        listed = armory.WEAPONS.get(name) or armory.weapon(None, "0", None)
        damage = (attack[1] or attack[3] or "0") + (attack[2] or attack[5] or "")
        if parse_amount(damage).most < 0:
            raise Refused("negative_amount", text=damage)
        weapon: armory.Weapon = {**listed, "damage": "".join(damage.lower().split())}
        if attack[4]:
            weapon["wounds"] = int(attack[4])
        if attack[6]:
            weapon["anti_armor"] = True
        if attack[7]:
            weapon["types"] = [terms.pick_among("wound", attack[7], terms.WOUND_TYPES)]
            weapon["wound_mode"] = MARKS.get(attack[8])
        weapons[name if name not in weapons else f"{name} {len(weapons) + 1}"] = weapon
    _refuse_figures(text[start:])
    for words in text[start:].split(";"):
        if name := terms.known("weapon", words.strip(" ,.:[]()"), later=False) or "":
            weapons.setdefault(name, armory.WEAPONS.get(name) or armory.WEAPONS["unarmed"])
    return weapons


def _attack_name(before: str) -> str:
    """The last phrase before the damage. Earlier ones describe the attack before it."""
    *remarks, name = [
        "attack",
        *filter(None, (words.strip(" .:+/|[]()") for words in re.split(_BETWEEN_ATTACKS, before))),
    ]
    _refuse_figures(";".join(remarks))
    return terms.known("weapon", name, later=False) or name[: limits.NAME]


def _refuse_figures(left_over: str) -> None:
    """Refuse leftover text with a number in it, so that no figure is silently dropped."""
    for part in left_over.split(";"):
        if any(c.isdigit() for c in part):
            raise Refused("bad_stat_line", text=excerpt(part.strip()))
