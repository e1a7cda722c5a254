"""House rules in words, as the log and the recap name them."""

from ledger.game.campaign.rules.options import OPTIONS, RuleValue
from ledger.words import Term
from projections.telling.vocabulary import Vocabulary


def rule_name(words: Vocabulary, name: str) -> str:
    kind, _, id = name.partition(".")
    kind = "condition" if kind == "hazard" else kind
    if kind == "wording":
        return words.say("rule.wording", row=Term("row", id))
    if id.startswith("wounds."):
        return words.say("rule.table.wounds", type=Term("wound", id.partition(".")[2]))
    if named := words.optional(f"rule.{name}"):
        return named
    if kind in ("table", "roll", "port"):
        return words.say("rule.port" if kind == "port" else "rule.table", name=id.replace("_", " "))
    return words.say("rule.of", name=words.item(id) if kind == "item" else Term(kind, id)) if id else name


def rule_value(words: Vocabulary, name: str, value: RuleValue) -> str:
    if name not in OPTIONS:
        return words.say("rule.own")
    if isinstance(value, list):
        return "/".join(f"+{bonus}" for bonus in value)
    word = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return words.optional(f"rule.{name}.{word}") or words.term("setting", word)
