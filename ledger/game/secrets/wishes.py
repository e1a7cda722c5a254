"""Recognising words that ask for secrecy (a "wish"), in English and Spanish.

A doubtful case counts as a wish, because answering a question takes one key and a leak cannot be taken back.
Words that only describe the fiction, such as "they find a secret door", do not count.
"""

import re

from ledger.words import comparable

_HIDDEN = r"hidden|ocult[oa]s?|escondid[oa]s?"
_SECRET = rf"{_HIDDEN}|secret[oa]?s?|privad[oa]s?|confiden[tc]ial|reservad[oa]|spoilers?|unrevealed"
_WARDEN = r"gm|dm|dj|warden|directora?|master|guardian|narradora?|referee"
_SECRET_CUES = "hid ocult escond secret priva confiden reserv spoiler unrevealed"
_WARDEN_CUES = _WARDEN.replace("a?", "").replace("|", " ")
_PLAYERS = r"(?:the |my |los |las |la |mis )?(?:players?|pcs|table|jugador(?:es|as)?|pjs|mesa)"
_CREW = rf"(?:{_PLAYERS}|(?:the |la |el |los )?(?:crew|party|others|tripulacion|grupo|demas))"
_LABEL = rf"(?:{_SECRET}|{_WARDEN}|private|hide|ocultar)(?: (?:note|notes|info|nota|notas))?"
_NOT = r"(?:(?:do|does|must|should|will) not|(?:don|doesn|mustn|shouldn|can|won)'?t|cannot|never)"
_OWN = rf"{_WARDEN}|me|myself|mi"
# Compiling every pattern would slow each note, so a pattern is tried only if the text has one of its cues.
_WISHES = {
    # A label: `SECRET: …`, `gm …`, `… (hidden)`, `… - private` and `#secret`.
    f"{_SECRET_CUES} {_WARDEN_CUES}": (
        rf"^\W*(?:(?:top|a|nota|note|es|is|for|para)(?: the| el| del?)? )?(?:{_SECRET}|gm|dm|dj)\b",
        rf"(?:^|[(\[{{<*.,;/]|[-–—] ) ?{_LABEL} ?(?:$|[)\]}}>*:!]|[-–—] |\.$)",
        rf"(?:#|--|—){_LABEL}\b|^\W*(?:ojo\W+)?esto (?:es |va )?(?:{_SECRET})\b",
        rf"\b(?:{_WARDEN})(?:'?s)?[ -](?:only|eyes|notes?|secrets?)\b",
        rf"\b(?:{_SECRET}) (?:from|a|para|de) {_PLAYERS}\b|\b(?:secretly|secretamente|[ie]n secreto?)\b",
        rf"\b(?:keep|this is|it'?s|manten\w*|esto es) (?:this |it |a |un )?{_LABEL}\W*(?:$|[:,.])",
    ),
    # A first word that is `secret` or `oculta` with a slip of the finger.
    "sec scr ser ocu hid": (r"^\W*(?:s[cer]{3,5}t[eoa]?|ocu[lt]{1,2}[oa]|hid+e?n)\b",),
    "-- — ps sh": (r"(?:--|—)(?:keep|guardar)\b|^\W*(?:ps+t|s+h{2,})\b",),
    # A whisper, which has one reader.
    "whisper susurr": (
        r"^\W*(?:i |le |a |un )?(?:whisper|susurr(?:o|a|ar|ale|arle))\b(?! (?:of|in|from|en|de|del)\b)",
        r"[(\[#](?:whisper|susurr)|^\W*(?:whispered to|susurrado a)\b",
    ),
    "only sol priva": (
        r"^\W*(?:only|solo|solamente) \w+ (?:can |lo |la |puede )?"
        r"(?:hears?|sees?|knows?|notices?|oye|escucha|ve|sabe|nota)\b",
        r"\b(?:tell|show) only\b|\b(?:di|dile|cuentale) solo a\b",
        r"^\W*(?:tell|dile|cuentale)\b.*\b(?:privately|in private|en privado)\b",
    ),
    "between entre ||": (
        r"(?:^\W*|[(\[])(?:just |strictly |solo |que quede )?"
        r"(?:between (?:us|ourselves|you and me)|entre (?:nosotr[oa]s|tu y yo))(?:$|[,:.)\]])",
        r"\|\|.+\|\|",
    ),
    # Text that says who may read it: `only for me`.
    "only just sol for para not": (
        rf"\b(?:only|just|solo|solamente) (?:for|4|para|pa'?) (?:the |el |la )?(?:{_OWN}|mis ojos)\b",
        rf"^\W*(?:only|just|solo|for|para|nota del?) (?:the |el |la )?(?:{_OWN})\b",
        r"\b(?:(?:eyes|for me|for myself) only|note to (?:my)?self|nota (?:privada|secreta|oculta|mental))\b",
    ),
    # Text that says who may not read it: `don't tell the players`.
    "n't not dont doesnt never unaware from": (
        rf"\b{_NOT} (?:tell|show|let|reveal|share|post|publish)(?: \w+){{0,2}} (?:{_CREW}|anyone|yet|this)\b",
        rf"\b(?:not|never) (?:for|visible to|shown to|known to) {_CREW}\b|\bnot public\b",
        r"^\W*(?:do not|don'?t) tell\b|\b(?:hide|keep) this from\b",
        rf"\b(?:hide|keep|kept)(?: \w+)? from {_PLAYERS}\b|\b{_PLAYERS} (?:are )?unaware\b",
        rf"\b{_CREW} {_NOT} (?:yet )?(?:know|see|find out|read|learn)\b",
        rf"\bthey {_NOT} (?:yet )?know (?:that|this|it|yet)\b",
    ),
    "no sin nadie": (
        rf"\b{_CREW} (?:aun |todavia )?no (?:lo )?(?:saben?|deben?|conocen?|pueden? (?:saber|ver|leer))",
        r"\bell[oa]s (?:aun |todavia )?no (?:lo saben|saben que)\b",
        r"\bno (?:se ?lo |les? |lo )?(?:digas|cuentes|muestres|reveles|publiques)\b",
        rf"\bno (?:decir|contar|mostrar|revelar|publicar)|\bno (?:es )?(?:para {_PLAYERS}|public[oa])\b",
        r"\b(?:que no|sin que(?: nadie)?) (?:se enteren?|lo sepan?|lo vean?)\b|\bnadie (?:mas )?lo sabe\b",
        r"\b(?:nobody|no one) (?:else )?(?:knows|must know) (?:this|it|yet)\b",
    ),
}
_PHRASES = (
    *("unbeknownst", "unknown to the", "behind the screen", "off the record"),
    *("a escondidas", "tras la pantalla"),
)
# A leading "private" or "warden" is a wish, unless a capitalised name follows: "Private Hudson".
_TITLE = r"\W*(?i:private|warden)\s+[a-záéíóúñ]+\s+\w"
# How chat programs begin a private message.
_MESSAGES = ("w", "msg", "pm")
_MARK = rf"(?<!not )(?<!no )\b(?:{_HIDDEN})\b(?! ?[:=] ?(?:no|false|falso)\b)"
_TAG = rf"(?i) ?[(\[](?:{_SECRET}|private|(?:{_WARDEN})[ -]only)[^)\]]*[)\]]"


def wishes_secrecy(text: str) -> bool:
    return any(map(_is_wish, text.splitlines()))


def _is_wish(typed: str) -> bool:
    line = comparable(typed).replace("’", "'")
    cued = (
        wish
        for cues, wishes in _WISHES.items()
        if any(cue in line for cue in cues.split())
        for wish in wishes
    )
    has_title = "private" in line or "warden" in line
    if any(phrase in line for phrase in _PHRASES) or (has_title and re.match(_TITLE, typed)):
        return True
    if line.lstrip("/!").partition(" ")[0] in _MESSAGES:
        return True
    return any(re.search(wish, line) for wish in cued)


def marks_as_hidden(text: str) -> bool:
    """Whether a newcomer's name or stat line says that it is hidden."""
    return bool(re.search(_MARK, comparable(text)) or re.search(_TAG, text))


def is_tagged(name: str) -> bool:
    """Whether a name is tagged as secret, as in `Infected (secret)`. `Secret Lab` is only a name."""
    wish = rf"{_TAG}|^\W*{_LABEL} ?:|\b(?:secretly|secretamente|[ie]n secreto?)\b"
    text = comparable(name)
    # Every match has one of these cues. Testing for them first saves compiling the pattern for most names.
    return any(cue in text for cue in ("(", "[", ":", "secret")) and bool(re.search(wish, text))


def untagged(name: str) -> str:
    """`Thing` for `Thing (hidden)`."""
    return re.sub(_TAG, "", name).strip() or name
