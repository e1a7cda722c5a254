"""A field going from one value to another, whichever event did it."""

from ledger.engine.topics import Change, FieldChange, Value
from ledger.words import Term
from projections.telling.lines import LogLine, because
from projections.telling.vocabulary import Vocabulary

_BOOKKEEPING = ("max_ap", "trauma_used", "earlier_rounds", "debt_stress", "since")


def _sides(words: Vocabulary, field: str, before: object, after: object) -> dict[str, str]:
    if field == "credits" and isinstance(before, int | None) and isinstance(after, int | None):
        from projections.telling.sums import before_and_after

        return before_and_after(words, before, after)
    if field == "high_score":
        before, after = before or 0, after or 0
    return {"before": words.value(field, before), "after": words.value(field, after)}


def changed(
    words: Vocabulary, data: Change[Value], field: str, *why: str, key: str = "change"
) -> list[LogLine]:
    if key == "change" and data["before"] is None and field in ("loyalty", "bankruptcy"):
        key = "first_value"
    text = words.say(key, field=Term("field", field), **_sides(words, field, data["before"], data["after"]))
    return [LogLine(because(text, words.cause(data), *why))]


def field_changed(words: Vocabulary, data: FieldChange) -> list[LogLine]:
    if data["field"] == "void":
        return (
            []
            if "cause" in data
            else [LogLine(words.say("leaves_log" if data["after"] else "returns_to_log"))]
        )
    if data["field"] == "away":
        return [LogLine(words.say("away" if data["after"] else "back"))]
    if data["field"] == "fight":
        return [LogLine(words.say("fight_goes_on" if data["after"] else "fight_taken_back"))]
    if data["field"] == "waited" and isinstance(data["before"], int) and isinstance(data["after"], int):
        key = "time_taken_back" if data["after"] < data["before"] else "time_passed"
        return [LogLine(words.say(key, length=words.span(abs(data["after"] - data["before"]), "seconds")))]
    # Armor that changes hands is told only for the character who puts it on.
    handed_over = data.get("cause") == "moved" and not data["after"]
    return [] if handed_over or data["field"] in _BOOKKEEPING else changed(words, data, data["field"])
