"""A question that fits no pattern is answered by its subject. Looking records nothing, so it may be loose."""

from cli.language.matcher.tokens import Sentence

_ON_A_SHEET = ("gauge", "field", "status", "condition", "bleeding", "unwell", "item", "held_item", "skill")


def looked_up(line: Sentence) -> list[str] | None:
    """The reading command for a line that begins with a word of asking, or asks only a name."""
    first = {token.kind for token in line.tokens[0]}
    alone = [token.value for token in line.tokens[0] if token.kind == "name" and token.end in line.ends]
    if alone and (line.asks or len(line.words) == 1):
        return ["crew"] if alone[0] == "all" else ["sheet", alone[0]]
    if "luck" in line.kinds and "ask" in first:
        return ["stats"]
    # `Ana dead?` asks about her sheet, but `Ana takes 3?` asks whether to record it.
    brief = "name" in first and len(line.words) < 5 and line.kinds.isdisjoint(("face", "test", "roll"))
    if not first & {"ask", "why", "recall"} and not (
        line.asks and (brief or first & {"be", "have", "still"})
    ):
        return None
    # Without a question mark, `que no lo vean` and `como Lin le ayuda, tira 55` ask nothing.
    if not line.asks and (
        line.kinds & {"negation", "face", "test"} or any(w.endswith(",") for w in line.typed[1:])
    ):
        return None
    names = [token.value for tokens in line.tokens for token in tokens if token.kind == "name"]
    who = [name for name in dict.fromkeys(names) if name != "all"][:1]
    # Whatever the line names that is on no sheet of the one whom it asks about.
    things = [
        t.value for tokens in line.spelt for t in tokens if t.kind in ("item", "held_item", "condition")
    ]
    unknown = [line.words[place] for place in line.unknown()]
    things += [line.words[at] for at in range(len(line.words)) if line.of(at, "item_word")]
    places = [line.words[at] for at in range(len(line.words)) if line.of(at, "place_word", "known_place")]
    # `who is in the medbay` asks about now.
    if any(line.is_link(at, "on") for at in line.places_after("recall")):
        places = []
    if "recall" in line.kinds and (subject := [*who, *things[:1]] or unknown or places):
        return ["about", subject[0], *filter(None, [" ".join(subject[1:])])]
    if things and not who and not line.kinds & {"counter", "similar_counter"}:
        return ["about", things[0]]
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
    if line.kinds & {"counter", "similar_counter", "counter_word", "calendar"}:
        return ["counter", "list"]
    about_a_sheet = not line.kinds.isdisjoint(_ON_A_SHEET)
    if who and (about_a_sheet or not line.unknown()):
        return ["sheet", *who]
    if about_a_sheet or line.kinds & {"everyone", "known_place", "place_word"}:
        return ["crew"]
    return ["about", unknown[-1]] if unknown and line.asks else None
