"""The effects, rows and tables of a rules file."""

from __future__ import annotations

from typing import cast, get_args

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.campaign.rules import file_values
from ledger.game.campaign.rules.file_values import Checks, Section, at, one_of
from ledger.game.campaign.rules.options import BOOK
from ledger.game.core.rules import terms
from ledger.game.core.rules.effects import Changeable, Effect, OwnTable, Restorable, Row, Span
from ledger.game.core.rules.tables import COUNTDOWNS, SCOPES

_MOST_EFFECTS = 20
_HIGHEST_FACE = 1_000


def _scopes(value: object) -> list[object]:
    return [one_of(*SCOPES)(terms.known("field", str(name)) or name) for name in file_values.as_list(value)]


def _cured(value: object) -> str:
    return terms.known("condition", file_values.text(value)) or file_values.text(value)


def _condition(value: object) -> str:
    if _cured(value) == "bleeding":
        raise Refused("rules_bleeding")
    return _cured(value)


def _inner(value: object) -> list[Effect]:
    return effects(value, inside=True)


_TO: Checks = {"to": one_of("self", "close", "crew")}
_MODE: Checks = {"mode": one_of("adv", "dis")}
_BLOW: Checks = {**_TO, "type": lambda v: terms.pick("wound", str(v))}
# For each effect: the keys that it needs, and those that it may have.
_PLAIN: dict[str, tuple[Checks, Checks]] = {
    "stress": ({"amount": file_values.amount}, _TO),
    "change": (
        {"field": lambda v: terms.pick("field", str(v), get_args(Changeable)), "amount": file_values.amount},
        _TO,
    ),
    "heal": ({"amount": file_values.loss}, _TO),
    "damage": ({"amount": file_values.loss}, {**_BLOW, "direct": file_values.flag}),
    "condition": (
        {"id": _condition},
        {
            **_TO,
            **_MODE,
            "for": file_values.duration,
            "on": _scopes,
            "once": file_values.flag,
            "damage": file_values.loss,
        },
    ),
    "status": ({"status": lambda v: terms.pick("status", str(v), set(terms.STATUSES) - {"down"})}, {}),
    "death_save": ({}, {}),
    "lose_skill": ({}, {}),
    "panic_rows": ({"count": one_of(1, 2, 3)}, {}),
    "wounds": ({"amount": file_values.loss}, _BLOW),
    "cure": ({"id": _cured}, _TO),
    "restore": (
        {
            "field": lambda v: terms.pick("field", str(v), get_args(Restorable)),
            "amount": lambda v: "all" if terms.known("field", str(v)) == "all" else file_values.loss(v),
        },
        _TO,
    ),
    "random_condition": ({}, _TO),
    "patch": ({}, {}),
}
_EFFECTS: dict[str, tuple[Checks, Checks]] = {
    **_PLAIN,
    "save": (
        {"stat": lambda v: terms.pick("field", str(v), terms.SAVES)},
        {**_TO, **_MODE, "passes": _inner, "fails": _inner, "fumbles": _inner},
    ),
    "chance": ({"percent": file_values.number(1, 99), "then": _inner}, _TO),
}


def _effect(value: object, known: dict[str, tuple[Checks, Checks]]) -> Effect:
    name = str(file_values.keys(value, ("do",), None)["do"])
    if name not in known:
        raise Refused("rules_effect", text=excerpt(name), options=list(known))
    needed, allowed = known[name]
    effect = file_values.checked(value, {"do": str, **needed}, allowed)
    if name == "condition" and "mode" in effect:
        effect.setdefault("on", ["all"])
    elif "on" in effect or effect.get("once"):
        raise Refused("rules_missing", key="mode")
    return cast(Effect, effect)


def effects(value: object, inside: bool = False, place: str = "") -> list[Effect]:
    """Read a list of effects. `inside` means within a Save or a chance, where neither may be nested."""
    if not isinstance(value, list) or len(value) > _MOST_EFFECTS:
        raise Refused("rules_effects", limit=_MOST_EFFECTS)
    found: list[Effect] = []
    for number, effect in enumerate(value, 1):
        with at(f"{place}[{number}]"):
            found.append(_effect(effect, _PLAIN if inside else _EFFECTS))
    dying = any(_status_of(effect) == "dying" for effect in found)
    if dying and not any(effect["do"] == "condition" and effect["id"] == "dying" for effect in found):
        found.append({"do": "condition", "id": "dying"})
    for effect in found:
        # A countdown needs a duration, or it would never end.
        if effect["do"] == "condition" and effect["id"] in COUNTDOWNS:
            effect.setdefault("for", COUNTDOWNS[effect["id"]])
    # Nothing happens to a character who has left play, so that effect goes last.
    return sorted(found, key=lambda effect: _status_of(effect) in ("dead", "retired"))


def _status_of(effect: Effect) -> str | None:
    return effect["status"] if effect["do"] == "status" else None


def _row(fields: Section) -> Row:
    if "id" not in fields and "name" not in fields:
        raise Refused("rules_missing", key="name")
    words = {}
    for key, longest in (("id", limits.NAME), ("name", limits.NAME), ("text", 2_000)):
        if key in fields:
            with at(key):
                words[key] = file_values.text(fields[key], longest)
    listed = effects(fields.get("effects", []), place="effects")
    return cast(Row, {"effects": listed, **words, "id": words.get("id") or words["name"]})


def _check_for_ships(listed: list[Effect]) -> None:
    """Refuse effects that a ship cannot take. It can only gain a permanent Condition, perhaps by chance."""
    for effect in listed:
        if effect.get("to", "self") != "self":
            continue
        if effect["do"] == "chance":
            _check_for_ships([*effect["then"]])
        elif effect["do"] != "condition" or not effect.keys() <= {"do", "id", "to"}:
            raise Refused("rules_ship_effect")


def _rows(name: str, value: object, faces: range) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        with at(f"[[{name}]] #{number}"):
            fields = file_values.keys(item, ("roll",), ("id", "name", "text", "effects"))
            covered = file_values.span(fields["roll"], faces)
            if twice := [face for face in covered if face in rows]:
                raise Refused("rules_overlap", faces=twice[:20])
            row = _row(fields)
            if name == "megadamage":
                _check_for_ships(row["effects"])
            rows.update(dict.fromkeys(covered, row))
    return rows


def _check_covered(name: str, rows: dict[int, Row], faces: range) -> None:
    if gaps := [face for face in faces if face not in rows]:
        raise Refused("rules_place", place=f"[[{name}]]", why=Refused("rules_gap", faces=gaps[:20]))


def replacement(name: str, value: object) -> list[Row]:
    """Read a replacement for one of the book's tables, as a list with a row for each face."""
    lowest = int(name in ("panic", "megadamage"))
    faces = range(lowest, lowest + len(BOOK["tables"][name]))
    rows = _rows(name, value, faces)
    _check_covered(name, rows, faces)
    return [rows[face] for face in faces]


def own_table(name: str, value: object) -> OwnTable:
    """Read one of the campaign's own tables. The faces of its rows decide which die it takes."""
    rows = _rows(name, value, range(_HIGHEST_FACE + 1))
    lowest = int(0 not in rows)
    faces = range(lowest, max([lowest + 1, *rows]) + 1)
    _check_covered(name, rows, faces)
    spans = []
    for face in faces:
        if rows[face] is not rows.get(face + 1):
            span = Span(id="", effects=[], highest=face)
            spans.append(Span({**span, **rows[face]}))
    return {"lowest": lowest, "rows": spans}
