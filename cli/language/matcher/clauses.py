"""Lines that tell of several things in turn, such as `Ana takes 4 damage, Bo 2 and Cy gains 1 Stress`.

Each clause is read alone, so that no number goes to the wrong person.
"""

from collections.abc import Iterator
from itertools import pairwise

from cli.language.matcher.candidates import Candidate, candidates
from cli.language.matcher.matching import Fields, without
from cli.language.matcher.mentions import Mentions
from cli.language.matcher.phrases import phrase_readings
from cli.language.matcher.tokens import Sentence
from ledger.engine.command import COMMANDS
from ledger.words import catalogue

_MOST, _ROLLS = 12, ("check", "save", "panic", "rest", "settle")
# A clause with one of these says for itself what happens.
_TELLING = {"gauge", "damage", "stat", "counter", "item", "money", "plus", "minus", "lose", "heal", "strike"}


def by_clause(line: Sentence, found: list[Candidate]) -> list[Candidate]:
    """The commands of all the clauses, in place of the candidates that drop or mix up any of them."""
    commands: list[Fields] = []
    kept, remark = found, Fields()
    for places, ways, exact in _clauses(line):
        own = (_repeated(ways[0], commands[-1]) if commands else None) or exact
        if own and own["do"] not in ("settle", "undo"):
            # In `naps, Rest Save 21`, both clauses tell of one command.
            commands = [*(each for each in commands if not each.items() <= own.items()), own]
            kept = [each for each in kept if each.places & places or each.commands[0]["do"] == own["do"]]
        elif Mentions(ways[0]).numbers or ways[0].kinds >= {"stat", "test"}:
            guesses = (each for way in ways for each in candidates(way) if "note" not in each.commands[0])
            best = next((each.commands[0] for each in guesses if not each.lacking), {"do": "settle"})
            if best["do"] == "settle":
                # The number is a face or a part of the story, so the line is kept with the entry.
                remark = {"note": " ".join(line.typed)}
            else:
                commands.append(best)
    if not commands or any(fields["do"] not in COMMANDS for fields in commands):
        return found
    # In `finds a rifle and a knife`, any candidate with only one command would drop an item.
    kinds = {fields["do"] if fields.keys() & {"dice", "amount", "item"} else "" for fields in commands}
    kept = [] if commands[1:] and kinds == {commands[0]["do"]} else kept
    together = Candidate(found[0].score if found else 0, [commands[0] | remark, *commands[1:]], False)
    is_better = not remark and (commands[1:] or not found or found[0] not in kept)
    return [together, *kept] if is_better else [*kept, together]


def rolls_in_turn(line: Sentence) -> list[Fields]:
    """A group's roll, as a reading each: `fear: ana 30, bo 71` or `ana 30 bo 71`."""
    may_be = len(line.places_after("digits")) > 1 and not line.kinds & {"damage", "money"}
    rolls = [without(exact or {}, "_named") for _, _, exact in (_clauses(line) if may_be else ())]
    same = {field: text for roll in rolls[:1] for field, text in roll.items() if field in ("do", "stat")}
    rolls = [roll | same if roll.get("do") == "settle" else roll for roll in rolls]
    alike = all(without(roll, "who", "dice") == same and len(roll) == len(same) + 2 for roll in rolls)
    return rolls if alike and same.get("do") in _ROLLS else []


def _clauses(line: Sentence) -> Iterator[tuple[int, list[Sentence], Fields | None]]:
    """Each clause with its places, the ways to complete it, and its command if it has an exact one."""
    starts = [0, *(at for at in line.places[1:] if _begins_clause(line, at))]
    if not 1 < len(starts) <= _MOST or line.asks or "condition_word" in line.kinds:
        return
    for start, end in pairwise([*starts, len(line.words)]):
        ways = [line.reworded(way) for way in _completed(line, start, end)]
        # A run `toward` a place is only story.
        readings = (each for way in ways if "toward" not in way.kinds for each in phrase_readings([way]))
        exact = (each for each in readings if "text" not in each and each["do"] in COMMANDS)
        yield (1 << end) - (1 << start), ways, next(exact, None)


def _begins_clause(line: Sentence, at: int) -> bool:
    """Whether a new clause starts here: after `and` or a comma, or at the `bo` of `ana 30 bo 71`.

    None starts inside a list of names or a number in words, or at a roll's result.
    """
    if any(t.kind in ("name", "number") and t.end > at for tokens in line.content[:at] for t in tokens):
        return False
    joined = line.of(at - 1, "and") or line.typed[at - 1].endswith((",", ";"))
    next_one = line.of(at - 1, "digits") and line.of(at, "name") and min(line.places_after("name")) <= at
    after_faces = [line.tokens[token.end] for token in line.tokens[at] if token.kind == "faces"]
    return bool(joined or next_one) and all(_TELLING & {token.kind for token in rest} for rest in after_faces)


def _completed(line: Sentence, start: int, end: int) -> list[list[str]]:
    """The ways to make a clause stand alone, by lending it the first name, or that name and its verb."""
    words = line.mended[start : max(start + 1, end - bool(line.of(end - 1, "and")))]
    named = [(at, token) for at in range(end) for token in line.tokens[at] if token.kind == "name"]
    of_a_counter = any(token.kind in ("counter", "similar_counter") for token in line.tokens[start])
    if not named or named[0][0] >= start or of_a_counter:
        return [words]
    who = named[0][1]
    if named[-1][0] >= start:
        return [words, [who.value, *words]]
    # `and give her 1 Stress`.
    if "".join(words[1:2]) in catalogue(line.lang, "vocabulary")["pronouns"].split("|"):
        return [[words[0], who.value, *words[2:]], words]
    verb = max((token.end for token in line.spelt[who.end]), default=0)
    return [[who.value, *words], [words[0], who.value, *words[1:]], words, [*line.mended[:verb], *words]]


def _repeated(clause: Sentence, before: Fields) -> Fields | None:
    """`Bo 2` and `Bo takes 2` are for the same command as the clause before."""
    numbers = [token.value for token in clause.content[-2] if token.kind in ("number", "dice")]
    field = "amount" if "amount" in before else "dice"
    brief = 0 < len(clause.words) - clause.subject_end < 3 and not clause.kinds & {*_TELLING, "negation"}
    if not brief or not numbers or not clause.subject_end or not before.keys() >= {field, "who"}:
        return None
    sign = "-" if before[field].startswith("-") else ""
    return {**before, "who": clause.of(0, "subject")[0].value, field: sign + numbers[0]}
