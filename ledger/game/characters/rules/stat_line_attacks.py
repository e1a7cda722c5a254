"""What a stat line says besides its figures: attacks such as `Claws 2d10 DMG Gore [+]`, and abilities."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.core.rules import terms
from ledger.game.core.rules.damage import BANDS
from ledger.game.core.rules.dice import MARKS, parse_amount
from ledger.game.core.rules.terms import WOUND_TYPES, Band, Mode, WoundType
from ledger.game.gear.rules import armory

_DAMAGE = r"(?:dmg|damage|(?:de )?da[ñn]os?|d[ñn]o?)\b"
_WOUNDS = r"(?:wounds?|heridas?)\b(?! ?:)"
_OTHER_UNIT = (
    r"(?:de )?(?:stress|estr[eé]s|m(?:ega ?-?)?(?:dmg|damage|da[ñn]o)|mega"
    r"|(?:second|minute|hour|day|week|month|year|round|turn|segundo|minuto|hora|d[ií]a|semana|asalto|ronda"
    r"|turno)s?|health|hp|salud|k?cr|sanity|fear"
    r"|body|strength|speed|intellect|combat|cordura|miedo|cuerpo|fuerza|velocidad|intelecto|stats?)\b"
)
_DIE = r"[0-9]{0,4}d(?:[0-9]{1,7}+|%)"
_AMOUNT = re.compile(
    rf"(?<![\w.+-])(?:(?P<dice>{_DIE}"
    rf"(?: ?[+-] ?(?>{_DIE}|[0-9]{{1,7}})(?! ?{_OTHER_UNIT})(?<! [0-9](?= {_WOUNDS})))*"
    rf"(?: ?[x×] ?[0-9]{{1,3}}\b)?)|(?P<flat>[0-9]{{1,7}}+)(?= ?(?:{_DAMAGE}|{_WOUNDS})))"
    rf"(?: ?(?P<mark>\[[+-]\]))?"
    rf"(?: ?(?P<wounds>{_WOUNDS})| ?(?P<damage>{_DAMAGE})"
    rf"| (?!{_OTHER_UNIT})(?P<kind>[^\W\d]+) {_DAMAGE})?(?: ?(?P<late_mark>\[[+-]\]))?",
    re.IGNORECASE,
)
_OR = r"(?:or|o|u)"
_JOINT = re.compile(
    rf"(?i)( ?(?:, )?(?<!\S){_OR} |^ ?(?:and|y) |, (?:and|y) |[,&]|/(?! ?{_OTHER_UNIT})|\. |(?<!\[)\+)"
)
_SAVE = re.compile(r"(?i)\b(?:saves?|check|salvaci[oó]n|salva|chequeo|tirada)\b")
# Words that show a phrase to be a sentence about damage, not the name of an attack.
_PROSE = re.compile(
    r"(?i)\b(?:(?:deal|inflict|suffer|heal|regain|recover|gain|ignore|explode)(?:s|ing)?|"
    r"(?:tak|los|caus|reduc|regenerat|receiv)(?:e|es|ing)|does|if|when|after|until|for|on|by|per|than|to|is"
    r"|are|each|every|extra|plus|failure|si|cuando|tras|por|cada|al|(?:caus|regener|recuper|ignor|cur)an?|"
    r"(?:sufr|recib|pierd|inflig|hac|reduc)en?)\b"
)
_LIST_LABEL = re.compile(r"(?i)^\W*(?:attacks?|ataques?|weapons?|armas?) ?:")
_ABILITY_LABEL = re.compile(
    r"(?i)^\W*(?:special(?: abilit\w+)?|abilit\w+|especial|habilidad\w*(?: espec\w+)?):"
)
_FACT_END = re.compile(rf"(?i) ?(?:$|[(),.]|(?<= ){_OR} )")
_WORDS_IN_NAME = 5


class WoundEffect(NamedTuple):
    types: list[WoundType]
    either: bool
    mode: Mode | None


def wound_effect(text: str) -> WoundEffect | None:
    """`Gore [+]`, `Fire/Explosives` or `Bleeding or Gunshot`, if the text is nothing else."""
    names = re.sub(r"(?i)\[[+-]\]|\b(?:wounds?|heridas?)\b", " ", text)
    parts = re.split(rf"(?i)[/&+,]|\b(?:{_OR}|and|y)\b", names)
    types = [terms.one_of(WOUND_TYPES, terms.known("wound", part)) for part in parts]
    if None in types:
        return None
    known = list(dict.fromkeys(filter(None, types)))
    either = len(known) > 1 and bool(re.search(rf"(?i)/|\b{_OR}\b", names))
    return WoundEffect(known, either, next((mode for mark, mode in MARKS.items() if mark in text), None))


def is_anti_armor(text: str) -> bool:
    return terms.plain(text) == "aa" or terms.known("field", text) == "anti_armor"


def band_in(text: str) -> Band | None:
    """`Close`, or `Long Range`."""
    return terms.one_of(BANDS, terms.known("range", re.sub(r"(?i)\b(?:range|alcance)\b:?", "", text)))


def ends_in_attack(text: str) -> bool:
    """Whether the text is only an attack, in which case a figure after it is the creature's own."""
    attacks = Attacks()
    with suppress(Refused):
        attacks.read(text if len(text) <= limits.NAME else "")
    return bool(attacks.weapons) and not attacks.abilities


class Attacks:
    """The attacks and abilities found so far."""

    def __init__(self) -> None:
        self.weapons: dict[str, armory.Weapon] = {}
        self.abilities: list[str] = []
        # Wounds with no attack name, as in `I:40 2 Wounds`. They may be the creature's own Wounds.
        self.unnamed_wounds = ""

    def read(self, piece: str) -> None:
        """Read a piece of the line that has no figure and no semicolon in it."""
        if label := _ABILITY_LABEL.match(piece):
            self._ability(piece[label.end() :])
            return
        piece = _LIST_LABEL.sub("", piece)
        start, last, last_name = 0, "", ""
        for amount in _AMOUNT.finditer(piece):
            if amount.start() < start or not _is_damage(amount):
                continue
            lead = _lead(piece[start : amount.start()], last_name)
            if lead is None:
                continue
            self._rest(lead.rest, last)
            for name in lead.names:
                end = self._attack(name or last_name, amount)
            last, last_name = piece[start + len(lead.rest) : end], lead.names[-1] or last_name
            if lead.remark:
                self._ability(last + ")" * (last.count("(") > last.count(")")))
            start = end
        self._rest(piece[start:], last)

    def _attack(self, name: str, amount: re.Match[str]) -> int:
        """Add an attack, and return where it ends."""
        id = terms.known("weapon", name) or name[: limits.NAME] or "attack"
        weapon = (armory.WEAPONS.get(id) or armory.weapon(None, "0", None)).copy()
        text = (amount["dice"] or amount["flat"]) + (amount["mark"] or amount["late_mark"] or "")
        if parse_amount(text).most < 0:
            raise Refused("negative_amount", text=text)
        if amount["wounds"]:
            weapon["damage"] = "0"
            weapon["wounds"] = int(amount["flat"]) if amount["flat"] else "".join(text.lower().split())
            self.unnamed_wounds = self.unnamed_wounds if name else amount[0]
        else:
            weapon["damage"] = "".join(text.lower().split())
        if amount["kind"] and not _take_fact(weapon, amount["kind"]):
            self._ability(f"{name} {amount[0]}")
        self.weapons[id if id not in self.weapons else f"{id} {len(self.weapons) + 1}"] = weapon
        return _take_facts(weapon, amount.string, amount.end())

    def _rest(self, text: str, attack: str) -> None:
        """Read text with no damage in it, as listed weapons and abilities. It may continue `attack`."""
        kept = ""
        parts = ["", *_JOINT.split(text)]
        for joint, phrase in zip(parts[::2], parts[1::2], strict=True):
            name, _, remark = _trimmed(phrase).partition("(")
            listed = terms.known("weapon", name)
            if listed in armory.WEAPONS and ":" not in kept and not _SAVE.search(kept):
                self.weapons.setdefault(listed, armory.WEAPONS[listed])
                attack = attack if kept.strip() else ""
                phrase = phrase if remark else ""
            kept += joint + phrase if phrase else ""
        if any(map(str.isalnum, _trimmed(kept))):
            goes_on = attack and not re.match(r"\W*[,.] ?[A-ZÁÉÍÓÚÑ]", kept)
            self._ability(attack + kept if goes_on else kept)

    def _ability(self, text: str) -> None:
        text = _trimmed(text)
        if any(map(str.isalpha, text)):
            self.abilities.append(text)
        elif any(map(str.isdigit, text)):
            raise Refused("bad_stat_line", text=excerpt(text))


class _Lead(NamedTuple):
    """The text before an amount of damage."""

    rest: str
    # The attacks' names: two in `Claws or Bite 2d10`. An empty string is an attack with no name of its own.
    names: list[str]
    # Words in brackets between the name and the amount.
    remark: str


def _lead(before: str, last_name: str) -> _Lead | None:
    """Split the text before an amount of damage. None if the damage is part of an ability."""
    bracket = re.search(r"(?<=[^\W_]) ?\(([^()]*)\)?[ :]*$", before)
    remark = _trimmed(bracket[1]) if bracket else ""
    parts = _JOINT.split(before[: bracket.start()] if bracket else before.rstrip(" ,:(-–—"))
    name, rest = _trimmed(parts[-1]), "".join(parts[:-2])
    joint = parts[-2] if len(parts) > 1 else ""
    if re.fullmatch(rf"(?i){_OR}", name):
        name, rest, joint = "", "".join(parts[:-2]), " or "
    alternative = bool(re.search(rf"(?i)\b{_OR}\b|/", joint))
    if not _is_name(name) or _SAVE.search(remark) or _PROSE.search(remark) or ":" in rest:
        return None
    if _SAVE.search(rest) and (_SAVE.search(parts[-3]) or not name[:1].isupper()):
        return None
    if not name and (_trimmed(rest) or (last_name and not alternative)):
        return None
    other = _trimmed(parts[-3]) if alternative and name else ""
    shares = other and _is_name(other) and not re.search(r"[0-9]", other) and not terms.known("weapon", other)
    if shares and not (last_name and len(parts) == 3):
        return _Lead("".join(parts[:-4]), [other, name], remark)
    return _Lead(rest, [name], remark)


def _is_name(text: str) -> bool:
    prose = _SAVE.search(text) or _PROSE.search(text) or re.search(r"(?i):|[0-9]d[0-9]", text)
    return not prose and len(text.split()) <= _WORDS_IN_NAME and not text.isdigit()


def _is_damage(amount: re.Match[str]) -> bool:
    """Whether an amount is damage: it has a word for damage after it, or no unit at all."""
    if amount["damage"] or amount["wounds"] or amount["kind"]:
        return True
    after = amount.string[amount.end() :]
    if re.match(rf"(?i) ?{_OTHER_UNIT}", after):
        return False
    if re.match(rf"(?i) ?(?:$|[^\w ]|(?:{_OR}|and|y) )", after):
        return True
    # A word after it is a unit, unless it is a wound type or the like, or the next attack's name.
    has_fact = _take_facts(armory.weapon(None, "0", None), after, 0) > 0
    return has_fact or (after[:2].isupper() and bool(_AMOUNT.search(after)))


def _take_facts(weapon: armory.Weapon, text: str, start: int) -> int:
    """Take the wound types, range, shots and anti-armor that follow an attack, and return where they end."""
    while True:
        lead = re.match(r"[ ,+(]*", text[start:])
        begin = start + (lead.end() if lead else 0)
        # A detail must end its phrase: in `2d10 DMG Fire Breath 1d10`, "Fire" starts the next attack's name.
        ends = [found.start() for found in _FACT_END.finditer(text, begin) if found.start() < begin + 60]
        if word := re.match(r"(?i)aa\b", text[begin:]):
            ends.append(begin + word.end())
        end = next((end for end in sorted(ends, reverse=True) if _take_fact(weapon, text[begin:end])), None)
        if end is None:
            return start + text[start:].startswith(")")
        start = end + text[end:].startswith(")")


def _take_fact(weapon: armory.Weapon, text: str) -> bool:
    if is_anti_armor(text):
        weapon["anti_armor"] = True
    elif effect := wound_effect(text):
        weapon["types"], weapon["wound_mode"] = effect.types, effect.mode
        weapon.pop("either", None)
        if effect.either:
            weapon["either"] = True
    elif band := band_in(text):
        weapon["range"] = band
    elif shots := re.fullmatch(r"(?i)([1-9][0-9]{0,3}) (?:shots?|disparos?)", text):
        weapon["shots"] = weapon["max_shots"] = int(shots[1])
    else:
        return False
    return True


def _trimmed(text: str) -> str:
    """The text without the punctuation around it, and without any unmatched bracket."""
    text = re.sub(rf"(?i)^[\s,.:/&)–—-]*(?:\+ ?)?(?:(?:{_OR}|and|y) )?", "", text).rstrip(" ,:/&(–—-")
    text = " ".join(text.split())
    if text.startswith("(") and text.count(")") <= text.endswith(")"):
        text = text[1:]
    return (text.rstrip(" .)") if text.count(")") > text.count("(") else text).strip()
