"""Dice, their faces, and amounts such as `2d10+1`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, NotRequired, TypedDict

from ledger import limits
from ledger.errors import Refused, excerpt
from ledger.game.core.rules.terms import Mode
from ledger.words import comparable


class Die(NamedTuple):
    sides: int
    lowest: int = 1

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1

    def read(self, face: int) -> int:
        """The value of a typed face. A d10 or d100 shows its top face as 0, so 0 and 10 are one face."""
        if self.sides in (10, 100) and face in (0, self.sides):
            return self.sides if self.lowest else 0
        if not self.lowest <= face <= self.highest:
            raise Refused("impossible_face", face=face, sides=self.sides, low=self.lowest, high=self.highest)
        return face


D100 = Die(100, 0)
D20 = Die(20)
ROW_D10 = Die(10, 0)


class Total(TypedDict):
    total: int
    # Both results, under [+] or [-].
    totals: NotRequired[list[int]]


class Amount(NamedTuple):
    """A sum of dice and a constant, perhaps multiplied, perhaps with its own [+] or [-]."""

    text: str
    dice: tuple[Die, ...]
    signs: tuple[int, ...]
    constant: int
    times: int
    mode: Mode | None

    def total(self, faces: Sequence[int]) -> int:
        return (sum(map(int.__mul__, self.signs, faces)) + self.constant) * self.times

    @property
    def most(self) -> int:
        return self.total([d.sides if s > 0 else 1 for d, s in zip(self.dice, self.signs, strict=True)])

    @property
    def least(self) -> int:
        return self.total([1 if s > 0 else d.sides for d, s in zip(self.dice, self.signs, strict=True)])

    def can_give(self, total: int) -> bool:
        return self.least <= total <= self.most and total % (self.times or 1) == 0

    def read_total(self, typed: int) -> int:
        """Check a typed total. For an amount such as `-1d5`, the minus sign may be left out."""
        total = -abs(typed) if self.most < 0 else typed
        if not self.can_give(total):
            key = "impossible_multiple" if self.times > 1 else "impossible_total"
            raise Refused(key, total=typed, dice=self.text, low=self.least, high=self.most, times=self.times)
        return total

    def judge(self, faces: Sequence[int], mode: Mode | None) -> Total:
        """Under [+] or [-] the amount is rolled twice, and the higher or lower total counts."""
        if mode is None:
            return {"total": self.total(faces)}
        half = len(self.dice)
        totals = [self.total(faces[:half]), self.total(faces[half:])]
        return {"total": max(totals) if mode == "adv" else min(totals), "totals": totals}


# The patterns are compiled on use: most commands read no amount.
_TERM = r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))"
_ENDING = r"(?:[x*]([0-9]{1,9}))?(\[[+-]\])?"
_SIGNS = str.maketrans("−–×", "--x")
MARKS: dict[str, Mode] = {"[+]": "adv", "[-]": "dis"}


def _split_unit(typed: str, words: str) -> tuple[str, bool]:
    """Strip a unit from the end of an amount, keeping any [+] or [-]. Also return whether it was there."""
    last = typed.rstrip(" .[+-]")[-1:]
    found = last.isalpha() and re.fullmatch(
        rf"(.{{0,200}}?[0-9%\]]) ?(?:de )?(?:{words})\.? ?(\[[+-]\])?", comparable(typed)
    )
    return (found[1] + (found[2] or ""), True) if found else (typed, False)


def without_unit(typed: str) -> str:
    """`2d10` for `2d10 DMG`, as books print damage."""
    return _split_unit(typed, "dmg|damage|danos?|dno?")[0]


def without_megadamage_unit(typed: str | int) -> str:
    return _split_unit(str(typed), "mdmg|megadamage|megadanos?")[0]


def wounds_in(typed: str | int) -> str | None:
    """The amount in `1 Wound` or `1d5 Heridas`. None if it is not of Wounds."""
    amount, found = _split_unit(str(typed), "wounds?|heridas?")
    return amount if found else None


@lru_cache(maxsize=512)
def parse_amount(typed: str) -> Amount:
    # A small whole number is the usual amount, and is read without compiling the patterns.
    digits = typed.removeprefix("-")
    if digits.isascii() and digits.isdigit() and len(digits) < len(str(limits.AMOUNT)):
        return Amount(typed, (), (), int(typed), 1, None)
    text = "".join(without_unit(typed).lower().translate(_SIGNS).split())
    if re.search(r"[0-9]\s+[0-9]", typed):
        raise Refused("bad_amount", text=excerpt(typed))
    dice: list[Die] = []
    signs: list[int] = []
    constant = place = 0
    while (term := re.compile(_TERM).match(text, place)) and (term[1] or not place):
        place = term.end()
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            constant += sign * int(term[4])
            continue
        count, sides = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
        if not count or not sides:
            raise Refused("bad_amount", text=excerpt(typed))
        if len(dice) + count > limits.DICE:
            raise Refused("too_many_dice", limit=limits.DICE)
        dice += [Die(sides)] * count
        signs += [sign] * count
    ending = re.fullmatch(_ENDING, text[place:])
    if not place or not ending:
        if re.search(r"[0-9]{10}", text):
            raise Refused("amount_too_big", text=excerpt(typed), limit=limits.AMOUNT)
        raise Refused("bad_amount", text=excerpt(typed))
    shown = text.removesuffix(ending[2] or "").removeprefix("+")
    amount = Amount(shown, tuple(dice), tuple(signs), constant, int(ending[1] or 1), MARKS.get(ending[2]))
    if max(amount.most, -amount.least, *(die.sides for die in dice)) > limits.AMOUNT:
        raise Refused("amount_too_big", text=excerpt(typed), limit=limits.AMOUNT)
    return amount


def is_amount(typed: str) -> bool:
    try:
        parse_amount(typed)
    except Refused:
        return False
    return True


def parse_faces(typed: str) -> tuple[int, ...]:
    """The faces in `47,12`, `47 12` or `47;12`."""
    faces = typed.replace(",", " ").replace(";", " ").split()
    if not faces or not all(face.isascii() and face.isdigit() and len(face) < 8 for face in faces):
        raise Refused("bad_faces", text=excerpt(typed))
    return tuple(map(int, faces))


def parse_totals(typed: str) -> tuple[int, ...]:
    """As `parse_faces`, but a total can be below zero."""
    totals = typed.replace(",", " ").replace(";", " ").split()
    if not totals or not all(re.fullmatch(r"-?[0-9]{1,7}", total) for total in totals):
        raise Refused("bad_totals", text=excerpt(typed))
    return tuple(map(int, totals))


def net_mode(adv: object, dis: object) -> Mode | None:
    """Any [+] together with any [-] cancels."""
    if bool(adv) == bool(dis):
        return None
    return "adv" if adv else "dis"


HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY
# The game has no calendar, so these lengths are ours.
MONTH = 30 * DAY
YEAR = 12 * MONTH
_SECONDS = {"s": 1, "m": 60, "h": HOUR, "d": DAY, "w": WEEK, "mo": MONTH, "y": YEAR}
_UNITS = {
    "s": "s sec secs second seconds seg segundo segundos",
    "m": "m min mins minute minutes minuto minutos",
    "h": "h hr hrs hour hours hora horas",
    "d": "d day days dia dias día días",
    "w": "w wk wks week weeks sem semana semanas",
    "mo": "mo mos month months mes meses",
    "y": "y yr yrs year years año años ano anos",
    "r": "r round rounds ronda rondas asalto asaltos",
}
_UNIT_OF = {word: unit for unit, words in _UNITS.items() for word in words.split()}
_LETTERS = "abcdefghijklmnopqrstuvwxyzíñ"
_PART = r"([0-9]{1,7}) ?([a-zíñ]+),? ?"
_LIKE_DICE = r"[0-9]d[0-9]"


def _parts(text: str) -> list[tuple[str, str]]:
    """The counts and units of `1h 30m`, or none if it is anything else."""
    text = " ".join(text.split())
    parts = re.findall(_PART, text) if len(text) < 100 and re.fullmatch(f"(?:{_PART})+", text) else []
    known = [(count, _UNIT_OF[word]) for count, word in parts if word in _UNIT_OF]
    return known if len(known) == len(parts) else []


def final_unit(text: str) -> str | None:
    """The unit of time that a text ends in. Without one, it is no length of time."""
    return _UNIT_OF.get(text[len(text.rstrip(_LETTERS)) :])


def parse_duration(typed: str) -> tuple[str, str]:
    """The amount and unit (`s m h d w`, or `r` for rounds) of `30m`, `2d10 minutes` or `1h30m`."""
    text = typed.strip().lower()
    if len(_parts(text)) > 1 and not re.search(_LIKE_DICE, text):
        return parse_amount(str(parse_wait(text))).text, "s"
    amount, unit = text.rstrip(_LETTERS), final_unit(text)
    with suppress(Refused):
        if unit and (length := parse_amount(amount)).least >= 0 and not length.mode:
            if unit in ("mo", "y"):
                return parse_amount(f"{length.text}x{_SECONDS[unit] // DAY}").text, "d"
            return length.text, unit
    raise Refused("bad_duration", text=excerpt(typed))


# The game leaves a round at "about ten seconds".
ROUND_SECONDS = 10


def seconds(count: int, unit: str) -> int:
    return count * _SECONDS.get(unit, ROUND_SECONDS)


def parse_interval(typed: str) -> int:
    """Like `parse_wait`, but it also accepts rounds, and a bare unit such as `hour` means one hour."""
    text = f"1{typed.strip()}" if typed.strip().isalpha() else typed
    parts = _parts(text.lower())
    length = seconds(int(parts[0][0]), "r") if [unit for _, unit in parts] == ["r"] else parse_wait(text)
    if not length:
        raise Refused("bad_duration", text=excerpt(typed))
    return length


def parse_wait(typed: str) -> int:
    """The seconds in `30m`, `2 hours`, `6mo` or `1h30m`."""
    parts = _parts(typed.lower())
    if not parts:
        raise Refused("bad_duration", text=excerpt(typed))
    # Refuse a time such as `2d10 minutes`, which would otherwise be read as two days and ten minutes.
    if re.search(_LIKE_DICE, typed.lower()):
        raise Refused("ambiguous_wait", text=excerpt(typed))
    if any(unit == "r" for _, unit in parts):
        raise Refused("wait_in_rounds")
    return sum(seconds(parse_amount(count).constant, unit) for count, unit in parts)
