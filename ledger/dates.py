"""When something was played, as people type it."""

from __future__ import annotations

import re
from datetime import date, datetime, timedelta

from ledger.errors import Refused, excerpt
from ledger.words import fold

_MONTHS = (
    "january enero, february febrero, march marzo, april abril, may mayo, june junio, july julio, "
    "august agosto, september septiembre setiembre, october octubre, november noviembre, december diciembre"
)
_DAYS_AGO = {"today": 0, "hoy": 0, "yesterday": 1, "ayer": 1, "anteayer": 2}
_FILLER = {"de", "del", "of", "at", "a", "las", "la", "the", "el"}
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lunes martes miercoles jueves viernes sabado domingo"
)
_TIME = re.compile(
    r"(?<![0-9])([0-9]{1,2})(?::([0-9]{2})(?::[0-9]{2})? ?(?:([ap])\.?m\.?)?| ?([ap])\.?m\.?)(?![a-z])"
)


def parse_when(typed: str, today: date) -> str:
    """ISO 8601 for a date, perhaps with a time. A day and month that could be swapped are refused."""
    try:
        if len(typed) > 100:
            raise ValueError
        return _iso(typed.strip()) or _written(typed, today)
    except (ValueError, OverflowError):
        raise Refused("bad_date", text=excerpt(typed)) from None


def _iso(text: str) -> str | None:
    if not re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:", text):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.isoformat(timespec="seconds" if moment.second else "minutes")


def _written(typed: str, today: date) -> str:
    text = fold(typed)
    time = ""
    if found := _TIME.search(text):
        hour, half = int(found[1]), found[3] or found[4]
        if half:
            if not 1 <= hour <= 12:
                raise ValueError
            hour = hour % 12 + 12 * (half == "p")
        time = datetime.min.replace(hour=hour, minute=int(found[2] or 0)).strftime("T%H:%M")
        text = text.replace(found[0], " ", 1)
    text = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b", "", text)
    words = [word for word in re.split(r"[ ,./-]+", text) if word and word not in _FILLER]
    if len(words) > 3 and any(day.startswith(words[0]) for day in _WEEKDAYS.split()):
        words = words[1:]
    if len(words) == 1:
        if words[0] not in _DAYS_AGO:
            raise ValueError
        return (today - timedelta(_DAYS_AGO[words[0]])).isoformat() + time
    return _date(words, typed, today).isoformat() + time


def _date(words: list[str], typed: str, today: date) -> date:
    years = [word for word in words if len(word) == 4 and word.isdigit()]
    names = [word for word in words if word.isalpha()]
    rest = [int(word) for word in words if word not in years + names]
    if len(years) > 1 or len(names) > 1 or len(rest) + len(names) != 2:
        raise ValueError
    if names:
        month, day = _month(names[0]), rest[0]
    elif not years:
        raise ValueError
    elif words[0] in years or rest[1] > 12 or rest[0] == rest[1]:
        month, day = rest
    elif rest[0] > 12:
        day, month = rest
    else:
        one, other = (date(int(years[0]), *order).isoformat() for order in (rest[::-1], rest))
        raise Refused("ambiguous_date", text=typed, one=one, other=other)
    if years:
        return date(int(years[0]), month, day)
    return date(today.year - ((month, day) > (today.month, today.day)), month, day)


def _month(word: str) -> int:
    for number, names in enumerate(_MONTHS.split(", "), 1):
        if len(word) > 2 and any(name.startswith(word) for name in names.split()):
            return number
    raise ValueError
