"""Lines that tell of several people in turn, such as `Ana takes 4 damage, Bo 2 and Cy gains 1 Stress`.

Each clause is read alone, so that one person's number is never offered for another.
"""

from itertools import pairwise

from cli.language.matcher.candidates import candidates
from cli.language.matcher.matching import Fields
from cli.language.matcher.tokens import Sentence
from ledger.engine.command import COMMANDS

_MOST = 8
# A clause with one of these says for itself what happens.
_TELLING = ("gauge", "damage", "stat", "counter", "item", "money", "plus", "minus", "lose", "heal", "strike")


def one_by_one(line: Sentence) -> list[Fields]:
    """The best reading of each clause, or none unless there are several and each has one."""
    starts = _starts(line)
    if not 1 < len(starts) <= _MOST or line.asks or "condition_word" in line.kinds:
        return []
    commands: list[Fields] = []
    for start, end in pairwise([*starts, len(line.typed)]):
        words = line.typed[start : end - bool(line.of(end - 1, "and"))]
        respelt = {place - start: word for place, word in line.respelt.items() if start <= place < end}
        clause = Sentence(line.world, line.own, words, line.lang, respelt)
        if commands and (same := _repeated(clause, commands[-1])):
            commands.append(same)
        elif (best := next(candidates(clause), None)) and not best.lacking:
            commands += best.commands
        else:
            return []
    return commands if all(fields["do"] in COMMANDS for fields in commands) else []


def _starts(line: Sentence) -> list[int]:
    """A clause begins at a name after `and` or a comma, and has a number of its own."""
    starts, numbers = [0], list(_numbers(line))
    for at in range(1, max(numbers, default=0)):
        joined = line.of(at - 1, "and") or line.typed[at - 1].endswith((",", ";"))
        named = any(token.kind == "name" and "-" in token.links for token in line.tokens[at])
        if joined and named and any(starts[-1] <= place < at for place in numbers):
            starts.append(at)
    return starts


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
