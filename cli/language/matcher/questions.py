"""A question that fits no pattern is answered by its subject. Looking records nothing, so it may be loose."""

from cli.language.matcher.conditions import holds
from cli.language.matcher.tokens import Sentence
from ledger.words.pattern_files import lines_of


def looked_up(line: Sentence) -> list[str] | None:
    """The command of the first row of `questions.txt` whose conditions hold."""
    first = {token.kind for token in line.tokens[0]}
    # `Ana dead?` asks about her sheet, but `Ana takes 3?` asks whether to record it.
    asks, of_a_roll = first & {"ask", "why", "recall"}, line.kinds & {"face", "test", "roll"}
    about = not of_a_roll and line.kinds & {"name", "counter", "similar_counter"}
    marked = line.asks and (asks or about or first & {"be", "have", "still", "auxiliary"})
    # Without a question mark, `que no lo vean` and `como Lin le ayuda, tira 55` ask nothing.
    tells = of_a_roll or line.kinds & {"negation", "rise", "fall"} or "," in "".join(line.typed[1:])
    if not marked and (tells or not asks):
        return None
    things = ("item", "held_item", "condition", "item_word")
    mentioned = {
        "who": [name for name in line.values("name") if name != "all"],
        "thing": [t.value or line.words[at] for at in line.places for t in line.of(at, *things)],
        "stat": line.values("stat"),
        "word": [line.words[at] for at in line.unknown()[::-1]],
        "place": [line.words[at] for at in line.places if line.of(at, "place_word", "known_place")],
    }
    fields = {field: texts[0] for field, texts in mentioned.items() if texts}
    for command, conditions in (row.split(": ") for row in lines_of("questions.txt")):
        if all(holds(each, line, fields) for each in conditions.split()):
            words = (fields.get(word[1:]) if word[0] == "$" else word for word in command.split())
            return list(filter(None, words))
    return None
