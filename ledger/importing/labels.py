"""The labels of a sheet, which may be headers or keys, in English and Spanish."""

from __future__ import annotations

import re
from functools import lru_cache

from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import TIERS
from ledger.game.core.rules.terms import Tier
from ledger.importing.fields import LISTS, NUMBERS, TALLIES, TEXTS, Field
from ledger.words import comparable

LONGEST = 60
FIGURES = tuple(field for field in NUMBERS if field != "max_stress")
_READ: tuple[Field, ...] = (*FIGURES, *LISTS, *TEXTS, *TALLIES, "name")

# Extra spellings of each field, beyond those in the catalogues. Spaces and filler words are removed.
_OTHERS = {
    "name": "character charactername fullname pc pcname personaje nombrepersonaje nombrecompleto pj",
    "player": "playername playedby nombrejugador jugadora",
    "strength": "fue fza",
    "speed": "spe vel",
    "combat": "com cbt cmb",
    "sanity": "san cor",
    "fear": "fer mie",
    "body": "bod bdy cue",
    "instinct": "ins inst",
    "wounds": "hits",
    "class": "characterclass classname",
    "health": "hit vida pv ps",
    "armor": "bodyarmor bodyarmour",
    "weapons": "weapon arma attack attacks ataque ataques",
    "skills": "competencias",
    "items": "item items gear equipment loadout inventory equipo equipamiento inventario objeto objetos",
    "abilities": "ability abilities special specialabilities especial habilidadesespeciales capacidades",
    "credits": "credits credit cr money creditos dinero",
    "pronouns": "pronouns pronombres",
    "trinket": "trinket baratija abalorio amuleto",
    "patch": "patch parche",
    "bio": "bio biography background backstory biografia trasfondo",
}
_FIELD_OF = {label: field for field, labels in _OTHERS.items() for label in labels.split()}
_IDLE = "save saves stat check score points point pts salvacion atributo puntos de del"
_CURRENT = "current cur curr actual actuales value valor total taken sufridas"
_BOUNDS = {
    **dict.fromkeys(["max", "maximum", "maximo", "maxima", "maximos", "maximas"], "max"),
    **dict.fromkeys(["min", "minimum", "minimo", "minima"], "min"),
}
# Words in headings and keys that only group other labels, such as `Stats and Saves`.
_GROUP_WORDS = (
    "stats stat statistics saves save saving throws attributes attribute scores vitals figures status core "
    "and basics basic info identity profile details personal sheet character data other block "
    "atributos atributo caracteristicas caracteristica estadisticas salvaciones salvacion tiradas "
    "de y datos basicos personales identidad perfil ficha personaje"
)
_GROUPS = frozenset(_GROUP_WORDS.split())
# Columns and keys that describe a list item, each with the pattern that writes its value as inline text.
_DETAILS = {
    "tier level rank bonus nivel rango bonificador range alcance wound woundtype herida critical crit": "{}",
    "damage dmg dano": "{} DMG",
    "shots ammo rounds disparos municion": "{} shots",
    "mags magazines cargadores": "{} mags",
    "quantity qty count cantidad": "x{}",
    "ap pa": "AP {}",
    "dr rd": "DR {}",
    "as como": "as {}",
}
_DETAIL_OF = {word: pattern for words, pattern in _DETAILS.items() for word in words.split()}
_COLUMNS = f"{_CURRENT} base mod modifier modificador notes notas special description descripcion cost coste"
_SKIPPED = frozenset(f"{_IDLE} {_CURRENT}".split())


def field_of(label: str, previous: Field | None = None) -> Field | None:
    """The field that a label names. A bare `Max` or `Min` is a bound of the `previous` field."""
    label = label.strip()
    field = _field(label) if 0 < len(label) <= LONGEST else None
    if field in ("max", "min"):
        field = f"{field}_{previous}"
    return terms.one_of(_READ, field)


def is_bound(label: str) -> bool:
    """Whether the label is only `Current` or `Max`, so that another label must name the field."""
    word = "".join(_words(label))
    return word in _BOUNDS or word in _CURRENT.split()


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", comparable(label)) if len(label) <= LONGEST else []


def is_group(label: str) -> bool:
    words = _words(label)
    # As in `Health & Stress`.
    gauges = (
        len(words) > 1 and not field_of(label) and all(w in _GROUPS or field_of(w) in FIGURES for w in words)
    )
    return bool(words) and (gauges or _GROUPS.issuperset(words)) and field_of(label) not in LISTS


def is_column(label: str) -> bool:
    """Whether the label is a column heading, such as `Damage` or `Max`."""
    word = "".join(_words(label))
    return word in _DETAIL_OF or word in _BOUNDS or word in _COLUMNS.split()


def detail(key: str, text: str) -> str | None:
    """`3 shots` for the key `shots` and 3. None for a key that is not read."""
    pattern = _DETAIL_OF.get("".join(_words(key)))
    text = " ".join(re.sub(r"[()]", " ", text).split()).strip("-–—")
    text = re.sub(r"^([+]?[0-9]+)[.,]0+$", r"\1", text)
    if not text or not pattern:
        return None if text else ""
    return text if re.search(r"[^\W\d]{3}", text) and "as" not in pattern else pattern.format(text)


def tier_in(label: str) -> Tier | None:
    """The tier of `Trained skills`, `Habilidades expertas` or `Expert (+15)`."""
    words = [word for word in _words(label) if not word.isdigit() and terms.known("field", word) != "skills"]
    known = terms.known("tier", words[0]) or terms.known("tier", words[0][:-1]) if len(words) == 1 else None
    return terms.one_of(TIERS, known)


def is_bare_tier(label: str) -> bool:
    """Whether the label is a tier without the word for skills, such as `Trained`."""
    return bool(tier_in(label)) and not field_of(label)


@lru_cache(maxsize=1_024)
def _field(label: str) -> str | None:
    if terms.known("field", label) == "high_score":
        return "high_score"
    joined = re.split(r" ?[&/,] ?| (?:and|y|e) ", comparable(label))
    if len(joined) > 1 and {"weapons", "armor", "items"}.issuperset(map(_field, joined)):
        return "items"
    # `Health (current/max)` describes its cells, and is still Health.
    text = re.sub(r"\b(?:cur\w*|actual\w*) ?/ ?m(?:ax|in)\w*", " ", comparable(label))
    if tier_in(label) and any(
        terms.known("field", word) == "skills" for word in re.findall(r"[^\W_]+", text)
    ):
        return "skills"
    words = [word for word in re.findall(r"[^\W_]+", text) if word not in _SKIPPED]
    bounds = [_BOUNDS[word] for word in words if word in _BOUNDS]
    rest = "".join(word for word in words if word not in _BOUNDS)
    if not bounds and rest[:3] in ("max", "min"):
        bounds, rest = [rest[:3]], rest[3:].removeprefix("imum")
    if not rest:
        return bounds[0] if len(bounds) == 1 else None
    field = _FIELD_OF.get(rest) or terms.known("field", rest.removeprefix("current"))
    if field is None and (short := re.fullmatch(r"([^()]+)\(([^()]+)\)", text.strip())):
        # `Strength (STR)`, or one language in brackets after the other.
        return _field(short[1]) if _field(short[1]) == _field(short[2]) else None
    return field and "_".join([*bounds, field])
