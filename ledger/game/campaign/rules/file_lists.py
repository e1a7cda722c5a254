"""The lists of a rules file, such as items and jobs. A book row keeps any value that the file leaves out."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import cast

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.campaign.rules import file_values
from ledger.game.campaign.rules.file_tables import effects
from ledger.game.campaign.rules.file_values import Checks, Section, at, flag, number
from ledger.game.campaign.rules.options import BOOK, OptionValue
from ledger.game.conditions.rules import Hazard
from ledger.game.core.rules import terms
from ledger.game.core.rules.damage import BANDS
from ledger.game.core.rules.dice import parse_amount, parse_wait
from ledger.game.core.rules.effects import Effect
from ledger.game.downtime.rules import Course, Job, Port, Treatment
from ledger.game.gear.rules import armory
from ledger.game.gear.rules.items import ListedItem
from ledger.game.money.rules import parse_sum
from ledger.game.ships.rules import UPKEEP

_MOST_LEVELS = 20
# These hazards are handled in code, so a rules file cannot give them a list of effects.
_TIMED_BY_THE_ENGINE = ("no_air", "cryosickness")


def _price(value: object) -> int:
    price = parse_sum(str(value))
    if price.dice:
        raise Refused("price_has_dice", text=excerpt(value))
    return price.credits


def _sum(value: object) -> str:
    """A sum of credits, in a form that reads the same in either language."""
    credits, dice, unit = parse_sum(str(value))
    return f"{dice}{unit}" if dice else str(credits)


def _time(value: object) -> str:
    parse_wait(str(value))
    return str(value)


_WEAPON: Checks = {
    "damage": file_values.loss,
    "range": lambda v: terms.pick("range", str(v), BANDS),
    "shots": number(0),
    "type": lambda v: [terms.pick("wound", str(name)) for name in file_values.as_list(v)[:5]],
    "wound_mode": file_values.one_of("adv", "dis"),
    "anti_armor": flag,
}
_ARMOR: Checks = {"ap": number(0), "dr": number(0)}
_ITEM: Checks = {
    "price": _price,
    "pack": number(1, limits.ITEMS),
    **dict.fromkeys(("effects", "on_hit", "on_harm"), effects),
    **dict.fromkeys(("kept", "aimed", "drug", "blast", "thrown"), flag),
    "stops": lambda v: v if v == [] else [file_values.text(name) for name in file_values.as_list(v)],
}


def _weapon(id: str, fields: Section) -> armory.Weapon:
    if id not in BOOK["weapons"] and "damage" not in fields:
        raise Refused("rules_missing", key="damage")
    figures = {key: fields[key] for key in _WEAPON if key in fields and key not in ("shots", "type")}
    if "shots" in fields:
        figures["shots"] = figures["max_shots"] = fields["shots"] or None
    if "type" in fields:
        figures["types"] = fields["type"]
    return cast(armory.Weapon, {**BOOK["weapons"].get(id, armory.weapon(None, "0", None)), **figures})


def item(name: str, value: object) -> tuple[str, ListedItem]:
    id = terms.known("belonging", name) or name
    fields = file_values.checked(value, {}, {**_ITEM, **_WEAPON, **_ARMOR})
    row = cast(ListedItem, {**BOOK["items"].get(id, {}), **{k: v for k, v in fields.items() if k in _ITEM}})
    if fields.keys() & _WEAPON.keys():
        row["weapon"] = _weapon(id, {"shots": 1, **fields} if fields.get("thrown") else fields)
    if fields.keys() & _ARMOR.keys():
        figures = {key: fields[key] for key in _ARMOR if key in fields}
        row["armor"] = cast(armory.Armor, {"ap": 0, "dr": 0, **BOOK["armor"].get(id, {}), **figures})
    if ("weapon" in row or id in BOOK["weapons"]) and ("armor" in row or id in BOOK["armor"]):
        raise Refused("rules_weapon_and_armor")
    return id, row


def _choices(value: object) -> dict[str, list[Effect]]:
    choices = {}
    for name, listed in file_values.keys(value, (), None).items():
        with at(excerpt(name)):
            choices[terms.known("field", name) or file_values.text(name)] = effects(listed)
    return choices


def _row(value: object, book: object, needed: Checks, allowed: Checks) -> Section:
    if isinstance(book, dict):
        return {**book, **file_values.checked(value, {}, {**needed, **allowed})}
    return file_values.checked(value, needed, allowed)


def treatment(name: str, value: object) -> tuple[str, Treatment]:
    id = terms.known("treatment", name) or name
    allowed: Checks = {"takes": _time, "weekly": flag, "cures": flag, "choices": _choices, "effects": effects}
    return id, cast(Treatment, _row(value, BOOK["treatments"].get(id), {"price": _price}, allowed))


def _faces(value: object) -> list[int]:
    faces = file_values.span(value, range(100))
    return [faces[0], faces[-1]]


def job(name: str, value: object) -> tuple[str, Job]:
    id = terms.known("job", name) or name
    needed: Checks = {
        "salary": _price,
        "combat": number(0),
        "instinct": number(0),
        "wounds": number(1, limits.WOUNDS),
    }
    return id, cast(Job, _row(value, BOOK["jobs"].get(id), needed, {"roll": _faces}))


def port(name: str, value: object) -> tuple[str, Port]:
    needed: Checks = {
        "price": _sum,
        "converts": lambda v: None if terms.known("field", str(v)) == "all" else file_values.loss(v),
    }
    return name.upper(), cast(Port, _row(value, BOOK["ports"].get(name.upper()), needed, {}))


def tier(name: str, value: object) -> tuple[str, Course]:
    id = terms.pick_among("tier", name, BOOK["courses"])
    allowed: Checks = {"years": number(0, 100), "sessions": number(1, 100), "price": _price, "salary": _price}
    return id, cast(Course, _row(value, BOOK["courses"][id], {}, allowed))


def _levels(value: object) -> list[list[Effect]]:
    if not isinstance(value, list) or not 1 <= len(value) <= _MOST_LEVELS:
        raise Refused("rules_levels", limit=_MOST_LEVELS)
    return [effects(level, place=f"level {n} ") for n, level in enumerate(value, 1)]


def hazard(name: str, value: object) -> tuple[str, Hazard]:
    id = terms.known("hazard", name) or name
    allowed: Checks = {
        "each_round": effects,
        "each_hour": effects,
        "levels": _levels,
        "spares_androids": flag,
    }
    if id in _TIMED_BY_THE_ENGINE:
        allowed = {"spares_androids": flag}
    row = _row(value, BOOK["hazards"].get(id, {}), {}, allowed)
    if "levels" in row and "each_round" in row:
        raise Refused("rules_levels_or_rounds")
    return id, cast(Hazard, row)


def _fuel(value: object) -> list[int]:
    if not isinstance(value, list) or len(value) != len(UPKEEP["fuel"]):
        raise Refused("rules_fuel")
    return [_price(price) for price in value]


def _positive(value: object) -> str:
    if parse_amount(str(value)).least < 1:
        raise Refused("rules_positive", text=excerpt(value))
    return str(value)


def _plain_dice(value: object) -> str:
    """Dice with no modifier, because several repairs are rolled at once by multiplying the dice."""
    if not re.fullmatch(r"[1-9][0-9]*d[0-9]+", str(value)):
        raise Refused("rules_plain_dice", text=excerpt(value))
    return _positive(value)


def upkeep(name: str, value: object) -> tuple[str, OptionValue]:
    checks: dict[str, Callable[[object], OptionValue]] = {
        "fuel": _fuel,
        "core": _price,
        "repair": _plain_dice,
        **dict.fromkeys(("jump", "bankruptcy", "debt"), _positive),
    }
    file_values.keys({name: value}, (), tuple(checks))
    return name, checks[name](value)
