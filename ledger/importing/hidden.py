"""The ways in which a file says that the players must not see a creature.

A doubtful case counts as hidden: `reveal` takes one line, and a leak cannot be taken back.
"""

from __future__ import annotations

import re

from ledger.words import comparable

_HIDDEN = r"(?<!not )(?<!no )\b(?:hidden|ocult[oa]s?|escondid[oa]s?)\b"
_WORD = rf"(?:{_HIDDEN}|(?<!not )(?<!no )\b(?:secret[oa]?s?|unrevealed|(?:gm|warden)[ -]only)\b)"
_KINDS = r"(?:creatures|monsters|npcs|enemies|threats|criaturas|monstruos|pnjs?|enemigos|amenazas)"
_CAPTION = re.compile(rf"{_WORD} ?:|{_WORD} {_KINDS} ?:?|{_KINDS} \(?{_WORD}\)? ?:?|ocult[oa]s")
_TAG = re.compile(
    rf"(?i) ?(?:[(\[]{_WORD}(?: (?:from|until|hasta) [\w ]+)?[)\]]|#{_WORD}|(?:,| [-–—]) {_WORD}$)"
)
_HIDING_LABEL = re.compile(
    rf"(?:is ?|starts? |keep |esta )?(?:hidden|hide|{_WORD})"
    r"(?: (?:from|a|para) (?:the |los )?(?:players|jugadores))?(?: ?\(\w+/\w+\))?"
)
_SHOWING_LABEL = re.compile(
    r"(?:is ?)?(?:visible(?: ?to ?(?:all|players))?|visibility|visibilidad|revealed|revelad[oa]|public[oa]?)"
)
_YES = re.compile(r"yes|y|true|si|s|verdadero|1|x|[✓✔☑☒]|visible|public[oa]?|all|todos")
_NO = re.compile(r"no|n|false|falso|0|☐|none|visible|public[oa]?")
_STATEMENT = re.compile(rf"{_HIDING_LABEL.pattern}(?:[ =]+(?:{_YES.pattern})| (?:until|hasta) .*)?")


def _plain(text: str) -> str:
    return comparable(text[:200].replace("_", " ")).strip(" .?¿#*-–—")


def is_switch(label: str) -> bool:
    """Whether a label, such as `Hidden` or `Visible`, asks who may see the creature."""
    return any(pattern.fullmatch(_plain(label)) for pattern in (_HIDING_LABEL, _SHOWING_LABEL))


def in_value(label: str, text: str) -> bool:
    """Whether a value says so: `Hidden: yes`, `Visible: no`, `Status: hidden` or `Tags: boss, hidden`."""
    if is_switch(label):
        shows = _NO if _HIDING_LABEL.fullmatch(_plain(label)) else _YES
        return bool(_plain(text)) and not shows.fullmatch(_plain(text))
    if re.search(_HIDDEN, _plain(label)) and _YES.fullmatch(_plain(text)):
        return True
    # An unticked box says nothing.
    text = re.sub(r"\[ \].*", "", text)
    phrases = (phrase.partition(":") for phrase in re.split(r"[\n,;.|()\[\]#]", text))
    return any(
        is_switch(start) and in_value(start, answer) if colon else _STATEMENT.fullmatch(_plain(start))
        for start, colon, answer in phrases
    )


def in_heading(title: str) -> bool:
    """Whether a heading, key or tab name says so of all the creatures under it."""
    return bool(re.search(_WORD, _plain(title)))


def is_caption(line: str) -> bool:
    """Whether an ordinary line or row, such as `Hidden creatures`, acts as such a heading."""
    return bool(_CAPTION.fullmatch(_plain(line)))


def in_name(name: str) -> bool:
    return bool(_TAG.search(name) or re.search(_HIDDEN, _plain(name)))


def untagged(name: str) -> str:
    """`Thing` for `Thing (hidden)`."""
    return _TAG.sub("", name).strip()
