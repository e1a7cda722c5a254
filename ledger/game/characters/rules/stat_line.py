"""A creature's stat line, such as `[C:65 Claws 2d10 DMG I:55 AP:7 W:3(20)] Spits acid`.

This module finds the figures. The text between them is read as attacks and abilities.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Literal

from ledger.errors import Refused, excerpt
from ledger.game.characters.rules.stat_line_attacks import Attacks, ends_in_attack
from ledger.game.core.rules import terms
from ledger.game.gear.rules import armory
from ledger.words import comparable

LONGEST = 4_000
# A higher Armor figure must be the previous edition's Armor Save, which is a percentage.
HIGHEST_AP = 20

_Labelled = Literal["combat", "instinct", "ap", "dr", "max_wounds", "max_health", "loyalty", "speed"]
_POINTS = "ap pa armorpoints armourpoints puntosdearmadura"
_LABELS: dict[_Labelled, str] = {
    "combat": "c combat combate cmb",
    "instinct": "i instinct instinto ins",
    "ap": f"{_POINTS} armor armour armadura proteccion armorsave armoursave",
    "dr": "dr rd damagereduction reducciondedano",
    "max_wounds": "w h wounds wound hits hit heridas herida impactos maxwounds maximumwounds heridasmaximas",
    "max_health": "health hp salud",
    "loyalty": "l loyalty lealtad",
    "speed": "s speed spd velocidad",
}
_FIELD_OF = {label: field for field, labels in _LABELS.items() for label in labels.split()}
_MAIN = ("combat", "instinct", "max_wounds")
_PHRASES = (
    r"damage reduction|reducci[oó]n de da[nñ]o|armou?r (?:points|save)|puntos de armadura"
    r"|max(?:imum)? wounds|heridas m[aá]ximas"
)
_BLANK = r"[Xx?]+(?!\w)|[0-9]{0,4}[dD][0-9]{1,4}"
_FIGURE = re.compile(
    rf"(?<![\w'’])(?P<label>(?i:{_PHRASES})|[^\W\d]{{1,12}}) ?(?P<colon>[:=]?) ?"
    r"(?:(?P<number>[0-9]{1,7})(?![0-9]|[.,][0-9]+\b(?![dD])|[dD][0-9%])(?P<percent> ?%)?"
    r"|(?P<none>[—–∞-]+(?![\w\]—–-]| ?[0-9])|[Nn]/[Aa]\b)"
    rf"|(?P<blank>{_BLANK}))"
    rf"(?: ?\( ?(?:(?P<health>[0-9]{{1,7}})|(?P<blank_health>[Xx?]+)|[—–-])(?i: ?(?:hp|health|salud))?"
    r"(?: each| cada una)? ?\))?"
)
_NUMERALS = (
    "two dos,three tres,four cuatro,five cinco,six seis,seven siete,eight ocho,nine nueve,ten diez,"
    "eleven once,twelve doce"
)
_COUNT_OF = {word: count for count, words in enumerate(_NUMERALS.split(","), 2) for word in words.split()}
# An ability in quotes is kept as it is, even if it mentions figures or dice.
_QUOTED = re.compile(r'(?:^|(?<=[;|]))\s*"([^"]*)"\s*(?=;|\||$)')
# A line that was wrapped on the page continues in lower case, or with its dice.
_WRAPPED = re.compile(r"(?:(?<=[,:(])|(?<= or)|(?<= o))\s*\n|\n(?=\s*(?:[a-z(]|[0-9]+[dD]|DMG))(?!\s*\w+ ?:)")
_BREAK = re.compile(r"[;|·•]|(?<=\.) (?=[A-ZÁÉÍÓÚÑ][^:.;,]{0,40}:)")

# Abbreviations that rules revision 3 accepts, by rewriting them as the labels above.
_ABBREVIATED = re.compile(r"(?i)\b(inst|comb?|cbt|wnds?|loy)\.?(?= ?[:=]? ?[0-9]++(?!d[0-9%]| ?dmg))")
_IN_FULL = {"i": "Instinct", "c": "Combat", "w": "Wounds", "l": "Loyalty"}
_HEALTH = r" ?\( ?[0-9]{1,7}(?i: ?(?:hp|health|salud))?(?: each| cada una)? ?\)"
_NUMBER_FIRST = re.compile(
    rf"(?<![\w.+-])(?P<number>[0-9]{{1,7}})(?P<before>{_HEALTH})? ?(?P<label>W|[^\W\d]{{2,12}})\b"
    rf"(?P<after>{_HEALTH})?(?= ?(?:$|[,;|·•.\]]|[^\W\d]+ ?:)| [0-9])"
)


def read_stat_line(typed: str, may_respell: Callable[[], bool] = lambda: True) -> armory.StatLine:
    """The sheet fields that a stat line gives. Text that is neither figure nor attack is an ability.

    Older rules did not read `INST:65` or `3(20) Wounds` as figures, so `may_respell` is asked first.
    """
    unquoted = _QUOTED.sub("", typed)
    if len(unquoted) > LONGEST:
        raise Refused("text_too_long", limit=LONGEST)
    quoted = [" ".join(text.split()) for text in _QUOTED.findall(typed) if text.strip()]
    line = _one_line(unicodedata.normalize("NFC", unquoted))
    if (respelt := _respelt(line)) != line and may_respell():
        line = respelt
    figures = _figures(line)
    fields: armory.StatLine = {}
    attacks = Attacks()
    start = _heading(line, figures[0].start(), fields) if figures else 0
    seen: set[_Labelled] = set()
    for figure in figures:
        _read_words(line[start : figure.start()], attacks)
        start = _take(figure, fields, seen, attacks)
    if not seen & {"combat", "instinct"}:
        raise Refused("bad_stat_line", text=excerpt(typed))
    _read_words(line[start:], attacks)
    if "max_health" in fields:
        fields["health"] = fields["max_health"]
    if "max_wounds" not in seen:
        if attacks.unnamed_wounds:
            raise Refused("stat_line_whose_wounds", text=excerpt(attacks.unnamed_wounds))
        fields["assumed_wounds"] = True
    if abilities := [*attacks.abilities, *quoted]:
        fields["abilities"] = abilities
    for armor in (armory.ARMOR.get(terms.known("armor", ability) or "") for ability in abilities):
        if armor and not seen & {"ap", "dr"}:
            fields["ap"], fields["dr"] = armor["ap"], armor["dr"]
    return {"max_wounds": 1, **fields, "weapons": attacks.weapons}


def _one_line(typed: str) -> str:
    lines = _WRAPPED.sub(" ", re.sub(r"[^\S\n]+", " ", re.sub(r"[*`]+|\b_+|_+\b", " ", typed)))
    line = "; ".join(" ".join(line.lstrip(" ->#").split()) for line in lines.split("\n"))
    return line.replace("−", "-").replace("[–]", "[-]").replace("：", ":").replace(" :", ":")


def _respelt(line: str) -> str:
    """The line with its abbreviated labels in full, and each label before its number."""
    given = {_field(figure) for figure in _figures(line)}

    def in_full(short: re.Match[str]) -> str:
        label = _IN_FULL[short[0][0].lower()]
        return short[0] if _FIELD_OF[label.lower()] in given else label

    line = _ABBREVIATED.sub(in_full, line)
    for _ in _LABELS:
        if (found := _number_before_label(line)) is None:
            break
        figure = f"{found['label']}:{found['number']}{found['before'] or found['after'] or ''}"
        line = f"{line[: found.start()]}{figure}{line[found.end() :]}"
    return line


def _number_before_label(line: str) -> re.Match[str] | None:
    """The first figure such as `3 Hits` that is the creature's own, and that the line does not yet give."""
    figures = _figures(line)
    missing = _LABELS.keys() - {"speed", *map(_field, figures)}
    for found in _NUMBER_FIRST.finditer(line):
        start = max((figure.end() for figure in figures if figure.start() < found.start()), default=0)
        if _field(found) not in missing or start > found.start():
            continue
        between = line[start : found.start()].rstrip()
        lead = "" if between.endswith("[") else _BREAK.split(between)[-1]
        # `Bite 2 Wounds` is an attack, so plain Wounds need punctuation before them.
        may_be_dealt = re.fullmatch(r"(?i)[0-9]+ ?(?:wound|herida)s?", found[0])
        if may_be_dealt and not between.endswith((",", ";", "|", "·", "•")):
            continue
        if not lead.strip(" ,") or ends_in_attack(lead.rstrip(",")):
            return found
    return None


def _field(figure: re.Match[str]) -> _Labelled | None:
    return _FIELD_OF.get(terms.plain(figure["label"]))


def _figures(line: str) -> list[re.Match[str]]:
    """The creature's own figures, without any that are mentioned inside an ability."""
    candidates = [figure for figure in _FIGURE.finditer(line) if _is_labelled(figure)]
    first = {_field(figure): figure for figure in reversed(candidates)}
    with_colons = any(first[field]["colon"] for field in _MAIN if field in first)
    main = [f for f in candidates if _field(f) in _MAIN and (f["colon"] or not with_colons)]
    last_main = max({_field(f): f.start() for f in reversed(main)}.values(), default=0)
    figures: list[re.Match[str]] = []
    for figure in candidates:
        lead = _BREAK.split(line[figures[-1].end() if figures else 0 : figure.start()])[-1].rstrip()
        among_main = figure.start() <= last_main and bool(figure["colon"] or not with_colons)
        if among_main or ends_in_attack(lead) or (":" not in lead and not lead[-1:].isalnum()):
            figures.append(figure)
    return figures


def _is_labelled(figure: re.Match[str]) -> bool:
    if _field(figure) is None:
        if figure["colon"] and figure["number"] and len(figure["label"]) < 3:
            raise Refused("bad_stat_line", text=excerpt(figure[0]))
        return False
    if figure["number"]:
        return True
    # `Combat 2d10` and `Hit: 1d10 DMG` are not figures, and a dash between two phrases is not a blank.
    if figure["blank"] and figure["blank"][-1].isdigit():
        return bool(figure["colon"]) and comparable(figure["label"]) != "hit"
    return bool(figure["colon"]) or not re.match(
        r" ?[^\W\d]+\b(?! ?[:0-9—–-])", figure.string[figure.end() :]
    )


def _heading(line: str, first: int, fields: armory.StatLine) -> int:
    """Where the figures begin, after a heading such as `6 Guards [`. The command gives the name."""
    title = line[:first].rstrip()
    bracketed = title.endswith("[")
    title = title.strip(" [(:;,-–—")
    if not title or len(title.split()) > 6 or terms.known("weapon", title):
        return 0
    if re.fullmatch(r"[0-9]*[dD][0-9]+ [^\W\d][^0-9]*", title) and bracketed:
        raise Refused("stat_line_placeholder", text=excerpt(title), placeholder=title.split()[0])
    counted = re.fullmatch(r"([0-9]{1,7}) ?[x×]? [^0-9;]+|[^0-9;]+(?: [x×] ?|\([x×]?)([0-9]{1,7})\)?", title)
    count = int(counted[1] or counted[2]) if counted else _COUNT_OF.get(comparable(title.split()[0]))
    if count is None or re.search(r"(?i)\b(?:m?dmg|damage|daño)\b", title):
        return first if bracketed and not re.search(r"[0-9;]", title) else 0
    fields["count"] = count
    return first


def _take(figure: re.Match[str], fields: armory.StatLine, seen: set[_Labelled], attacks: Attacks) -> int:
    """Store a figure in `fields`, and return where it ends."""
    field, text = _field(figure), figure[0]
    if placeholder := figure["blank"] or figure["blank_health"]:
        raise Refused("stat_line_placeholder", text=excerpt(text), placeholder=placeholder)
    if (
        field is None
        or field in seen
        or (figure["health"] and (field != "max_wounds" or "max_health" in seen))
    ):
        raise Refused("bad_stat_line", text=excerpt(text))
    seen.add(field)
    remark = re.match(r" ?(?:\[[+-]\]|\(([^()0-9]*)\))", figure.string[figure.end() :])
    if remark and terms.known("weapon", remark[1] or ""):
        remark = None
    if remark or field == "speed":
        attacks.abilities.append(text + (remark[0] if remark else ""))
    if field != "speed" and figure["number"]:
        fields[field] = number = int(figure["number"])
        as_points = terms.plain(figure["label"]) in _POINTS.split()
        if field == "ap" and not as_points and (number > HIGHEST_AP or figure["percent"]):
            raise Refused("stat_line_armor_save", text=excerpt(text))
    elif field == "max_wounds":
        fields["invulnerable"] = True
    if figure["health"]:
        seen.add("max_health")
        fields["max_health"] = int(figure["health"])
    return figure.end() + (remark.end() if remark else 0)


def _read_words(text: str, attacks: Attacks) -> None:
    # A closing bracket ends the figures, unless it closes a [+] or [-].
    for piece in _BREAK.split(re.sub(r"(?<!\[[+-])\]|\[(?![+-]\])", ";", text)):
        attacks.read(piece)
