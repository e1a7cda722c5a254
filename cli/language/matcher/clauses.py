"""Lines that tell of several things in turn, such as `Ana takes 4 damage, Bo 2 and Cy gains 1 Stress`.

Each clause is read alone, so that no number goes to the wrong person. A run `toward` a place is only story.
"""

from itertools import pairwise

from cli.language.matcher.candidates import Candidate, candidates
from cli.language.matcher.matching import Fields
from cli.language.matcher.phrases import phrase_readings
from cli.language.matcher.tokens import Sentence
from ledger.engine.command import COMMANDS
from ledger.words import catalogue

_MOST = 8
# A clause with one of these says for itself what happens.
_TELLING = ("gauge", "damage", "stat", "counter", "item", "money", "plus", "minus", "lose", "heal", "strike")


def by_clause(line: Sentence, found: list[Candidate]) -> list[Candidate]:
    """The commands of all the clauses, in place of the candidates that drop or mix up any of them."""
    starts = [0, *(at for at in range(1, len(line.words)) if _begins_clause(line, at))]
    if not 1 < len(starts) <= _MOST or line.asks or "condition_word" in line.kinds:
        return found
    commands: list[Fields] = []
    kept = found
    for start, end in pairwise([*starts, len(line.words)]):
        clauses = _with_subject(line, start, end)
        same = _repeated(clauses[0], commands[-1]) if commands else None
        read = [] if "toward" in clauses[0].kinds else phrase_readings(clauses)
        exact = (each for each in read if "text" not in each and each["do"] != "settle")
        if own := same or next((each for each in exact if each["do"] in COMMANDS), None):
            commands += [] if own in commands else [own]
            kept = [] if same else [each for each in kept if _covers(each, own, (1 << end) - (1 << start))]
        elif _numbers(clauses[0]):
            if not (best := next(candidates(clauses[0]), None)) or best.lacking:
                return kept
            commands += best.commands
    if not commands or any(fields["do"] not in COMMANDS for fields in commands):
        return found
    kept = [each for each in kept if not 1 < len(each.commands) <= len(commands)]
    return kept if found and found[0] in kept else [Candidate(0, commands, False), *kept]


def _covers(candidate: Candidate, own: Fields, places: int) -> bool:
    return bool(candidate.places & places) or any(each["do"] == own["do"] for each in candidate.commands)


def _begins_clause(line: Sentence, at: int) -> bool:
    """After `and` or a comma, unless a list of names goes on or a result follows."""
    lists = (token for tokens in line.tokens[:at] for token in tokens if token.kind == "name")
    if any("," in token.value and token.end > at for token in lists):
        return False
    joined = line.of(at - 1, "and") or line.typed[at - 1].endswith((",", ";"))
    return bool(joined) and not any(token.kind == "faces" for token in line.tokens[at])


def _with_subject(line: Sentence, start: int, end: int) -> list[Sentence]:
    """A clause that names nobody is about whoever was named first: `and reloads`, `and give her 1 Stress`."""
    last = max(start + 1, end - bool(line.of(end - 1, "and")))
    words = [line.respelt.get(at, line.typed[at]) for at in range(start, last)]
    named = [(at, token.value) for at in range(end) for token in line.tokens[at] if token.kind == "name"]
    ways = [words]
    if named and named[-1][0] < start:
        pronoun = "".join(words[1:2]) in catalogue(line.lang, "vocabulary")["pronouns"].split("|")
        ways = [[named[0][1], *words], [words[0], named[0][1], *words[1 + pronoun :]], words][pronoun:]
    return [Sentence(line.world, line.own, way, line.lang, {}) for way in ways]


def _numbers(line: Sentence) -> dict[int, str]:
    """By place, in digits."""
    spelt = {at: token.value for at in range(len(line.words)) for token in line.of(at, "number")}
    digits = {at: word for at, word in enumerate(line.lower) if any(map(str.isdigit, word))}
    return {at: number for at, number in (spelt | digits).items() if not line.of(at, "name")}


def _repeated(clause: Sentence, before: Fields) -> Fields | None:
    """`Bo 2` and `Bo takes 2` are for the same command as the clause before."""
    numbers, end = list(_numbers(clause).values()), clause.subject_end()
    field = "amount" if "amount" in before else "dice"
    if len(numbers) != 1 or field not in before or "who" not in before or len(clause.words) > end + 2:
        return None
    if not end or not clause.kinds.isdisjoint((*_TELLING, "negation")):
        return None
    who = (token.value for token in clause.tokens[0] if token.kind == "name" and token.end == end)
    sign = "-" * before[field].startswith("-")
    return {**before, "who": next(who), field: sign + numbers[0]}
