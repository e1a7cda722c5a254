"""When something was played, as people type it or as a forum prints it."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, time, timedelta, timezone

from ledger.errors import Refused, excerpt
from ledger.words import comparable

_MONTHS = (
    "january enero, february febrero, march marzo, april abril, may mayo, june junio, july julio, "
    "august agosto, september septiembre setiembre, october octubre, november noviembre, december diciembre"
)
_WEEKDAYS = (
    "monday lunes, tuesday martes, wednesday miercoles, thursday jueves, friday viernes, "
    "saturday sabado, sunday domingo"
)
_DAYS_AGO = {
    **dict.fromkeys(("today", "tonight", "hoy", "esta noche"), 0),
    **dict.fromkeys(("yesterday", "last night", "ayer", "anoche"), 1),
    **dict.fromkeys(("anteayer", "antier", "anteanoche"), 2),
}
_AGO = re.compile(r"([0-9]{1,4}) (day|week)s? ago|hace ([0-9]{1,4}) (dia|semana)s?")
_FILLER = {"de", "del", "of", "at", "on", "a", "las", "la", "the", "el", "posted", "publicado"}
_TIME = re.compile(
    r"(?<![0-9])(?P<hour>[0-9]{1,2})"
    r"(?:(?:[:h]|\.(?=[0-9]{2} ?[ap]\.? ?m\b))(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?"
    r"|(?= ?[ap]\.? ?m\b)|(?= ?h\b))"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?| ?h\b)?"
    r"(?![0-9])"
)
_OFFSET = r"(?P<sign>[+-])(?P<hours>[0-9]{1,2}):?(?P<minutes>[0-9]{2})?"
_NAMED_ZONE = re.compile(rf"(?:\b(?:utc|gmt)|^ ?z\b)(?:(?: (?=\S+$))?{_OFFSET}(?![0-9./-]))?")
# An offset right after the time. Before a date it needs minutes, since `20:30 -14 March` has no offset.
_BARE_ZONE = re.compile(rf" ?(?=[+-][0-9:]+$|[+-][01][0-9]:?[0-9]{{2}}[ ,]){_OFFSET}")


def parse_when(typed: str, today: date) -> str:
    """ISO 8601 for a date, perhaps with a time. A day and month that could be swapped are refused."""
    try:
        if len(typed) > 100:
            raise ValueError
        # Chat logs put brackets around a message's time.
        bare = typed.strip()
        if bare[:1] + bare[-1:] in ("[]", "()"):
            bare = bare[1:-1].strip()
        return _exact(bare) or _written(bare, today)
    except (ValueError, OverflowError):
        raise Refused("bad_date", text=excerpt(typed)) from None


def _shown(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds" if moment.second else "minutes")


def _exact(text: str) -> str | None:
    """ISO 8601, or the timestamp that Discord puts in a message."""
    if stamp := re.fullmatch(r"<t:([0-9]{1,10})(?::[a-zA-Z])?>", text):
        return _shown(datetime.fromtimestamp(int(stamp[1]), UTC))
    try:
        if re.fullmatch(r"(?:19|20)[0-9]{6}", text) and int(text[4:6]) <= 12:
            return date.fromisoformat(text).isoformat()
        if re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:", text):
            return _shown(datetime.fromisoformat(text))
    except ValueError:
        pass
    return None


def _written(typed: str, today: date) -> str:
    text = comparable(typed)
    clock = None
    if found := _TIME.search(text):
        after = text[found.end() :]
        zone = _BARE_ZONE.match(after) or _NAMED_ZONE.search(after)
        clock = _clock(found, zone)
        text = f"{text[: found.start()]} {after.replace(zone[0], ' ', 1) if zone else after}"
    text = re.sub(r"(?<=[0-9])(?:st|nd|rd|th|\.?o|°)(?![a-z])", "", text)
    words = [word for word in re.split(r"[ ,./·•|@()'’–—-]+", text) if word and word not in _FILLER]
    day = _relative(words, today) or _dated(words, typed, today)
    return _shown(datetime.combine(day, clock)) if clock else day.isoformat()


def _clock(found: re.Match[str], zone: re.Match[str] | None) -> time:
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + 12 * (found["half"] == "p")
    clock = time(hour, int(found["minute"] or 0), int(found["second"] or 0))
    if zone is None:
        return clock
    offset = timedelta(hours=int(zone["hours"] or 0), minutes=int(zone["minutes"] or 0))
    return clock.replace(tzinfo=timezone(-offset if zone["sign"] == "-" else offset))


def _relative(words: list[str], today: date) -> date | None:
    phrase = " ".join(words)
    if phrase in _DAYS_AGO:
        return today - timedelta(_DAYS_AGO[phrase])
    if ago := _AGO.fullmatch(phrase):
        weeks = (ago[2] or ago[4]) in ("week", "semana")
        return today - timedelta(int(ago[1] or ago[3]) * (7 if weeks else 1))
    named = [word for word in words if word not in ("last", "pasado")]
    if len(named) == 1 and (weekday := _among(_WEEKDAYS, named[0])) and not _among(_MONTHS, named[0]):
        back = (today.isoweekday() - weekday) % 7
        return today - timedelta(back or 7 * (named != words))
    return None


def _dated(words: list[str], typed: str, today: date) -> date:
    weekday = _among(_WEEKDAYS, words[0]) if words else None
    # `mar` is March, unless another month follows and it is martes.
    if weekday and _among(_MONTHS, words[0]) and not any(word.isalpha() for word in words[1:]):
        weekday = None
    readings = _readings(words[1:] if weekday else words, today)
    fitting = [day for day in readings if weekday in (None, day.isoweekday())]
    if len(fitting) > 1:
        raise Refused("ambiguous_date", text=typed, one=fitting[0].isoformat(), other=fitting[1].isoformat())
    if not fitting:
        raise ValueError
    return fitting[0]


def _readings(words: list[str], today: date) -> list[date]:
    """Every real date that the words could be."""
    if not all(word.isascii() and word.isalnum() for word in words):
        raise ValueError
    found = []
    for order in ("dm", "md", "dmy", "mdy", "ymd"):
        if len(order) != len(words):
            continue
        parts = dict(zip(order, words, strict=True))
        month = _among(_MONTHS, parts["m"]) or (_number(parts["m"]) or 0)
        day, year = _number(parts["d"]), parts.get("y")
        if year is None:
            # Play is recorded after it happens, so the year is the latest that does not put it in the future.
            number = today.year - ((month, day or 0) > (today.month, today.day))
        elif len(year) == 4 and year.isdigit():
            number = int(year)
        # A year of two digits comes first only in all-number dates, where it cannot be told from a day.
        elif len(year) == 2 and year.isdigit() and (order != "ymd" or parts["m"].isdigit()):
            number = 2000 + int(year)
        else:
            continue
        try:
            found.append(date(number, month, day or 0))
        except ValueError:
            continue
    return list(dict.fromkeys(found))


def _number(word: str) -> int | None:
    return int(word) if word.isdigit() and len(word) <= 2 else None


def _among(names: str, word: str) -> int | None:
    """The place, from 1, of the month or weekday that a word spells or begins."""
    for number, spellings in enumerate(names.split(", "), 1):
        if len(word) > 2 and any(name.startswith(word) for name in spellings.split()):
            return number
    return None
