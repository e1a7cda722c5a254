"""A question that fits no pattern is answered by its subject. Looking records nothing, so it may be loose."""

from cli.language.matcher.tokens import Sentence

_ON_A_SHEET = ("gauge", "field", "status", "condition", "bleeding", "unwell", "item", "held_item", "skill")


def looked_up(line: Sentence) -> list[str] | None:
    """The reading command for a line that begins with a word of asking, or asks only a name."""
    first = {token.kind for token in line.tokens[0]}
    alone = [token.value for token in line.tokens[0] if token.kind == "name" and token.end in line.ends]
    if alone and (line.asks or len(line.words) == 1):
        return ["crew"] if alone[0] == "all" else ["sheet", alone[0]]
    if not first & {"ask", "why"} and not (line.asks and first & {"be", "have", "still"}):
        return None
    # Without a question mark, `que no lo vean` and `como Lin le ayuda, tira 55` ask nothing.
    if not line.asks and (line.kinds & {"negation", "face"} or any(w.endswith(",") for w in line.typed[1:])):
        return None
    names = [token.value for tokens in line.tokens for token in tokens if token.kind == "name"]
    who = [name for name in dict.fromkeys(names) if name != "all"][:1]
    if "odds" in line.kinds:
        stats = [token.value for tokens in line.tokens for token in tokens if token.kind == "stat"]
        return ["odds", *who, stats[0]] if who and stats else None
    if "why" in first or "log" in line.kinds:
        return ["log", *who]
    if line.kinds & {"accounts", "purse", "debt"} or (
        who and "owe" in line.kinds and "roll" not in line.kinds
    ):
        return ["accounts", *who]
    if "owed" in line.kinds:
        return ["owed", *who]
    if line.kinds & {"counter", "counter_word", "calendar"}:
        return ["counter", "list"]
    about_a_sheet = not line.kinds.isdisjoint(_ON_A_SHEET)
    if who and (about_a_sheet or not line.unknown()):
        return ["sheet", *who]
    return ["crew"] if about_a_sheet or line.kinds & {"everyone", "known_place", "place_word"} else None
