"""The choices to offer for a line that needs a guess."""

import re
from collections.abc import Iterator, Sequence

from cli.language.matcher.candidates import FAR_BEHIND, Candidate, candidates
from cli.language.matcher.clauses import by_clause
from cli.language.matcher.conditions import holds
from cli.language.matcher.matching import Fields
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.typos import parted, respelt
from cli.language.secrecy import may_be_secret, wish_in
from cli.language.signatures import value_type
from ledger.game.secrets.wishes import wishes_secrecy
from ledger.words import catalogue


def offers(line: Sentence, as_typed: Sequence[Sentence]) -> list[Candidate]:
    """Best first, for a line with its typos mended. A wish for secrecy gets only secret ones."""
    typed = as_typed[0].typed
    lines = (*sorted(as_typed, key=lambda each: each.lang != line.lang), line)
    wishing = next(filter(_wish, lines), None)
    if wishing or wishes_secrecy(" ".join(typed)) or wishes_secrecy(" ".join(line.mended)):
        return [*_whispered(line), *_in_secret(wishing or line)]
    found = _guesses(line, typed)
    if len(typed) < 2 or line.asks or lines[0].kinds & {"negation", "condition_word"}:
        return found
    named = [name for name in line.values("name") if name != "all"]
    note = _note(typed, any(holds("who:hidden", line, {"who": name}) for name in named))
    if "promise" in line.kinds:
        about = {"about": named[0]} if named else {}
        found.insert(0, Candidate(0, [{**note.commands[0], "do": "thread add", **about}], False))
    # A long line with no verb that we know may well be story, so its note is not crowded out.
    place = 2 if found and found[0].lacking and len(typed) > 5 else len(found)
    return [*found[:place], note, *found[place:]]


def _guesses(line: Sentence, typed: Sequence[str]) -> list[Candidate]:
    found, text = _best(line), " ".join(typed)
    # In `26, no wait, 62` and `12 -> 7`, one number replaces the other.
    if (meant := re.sub(catalogue(line.lang, "vocabulary")["superseded"], r"\2\1", text)) != text:
        return [*_best(respelt(_tidied(line, meant.split()))), *found]
    is_of_a_sheet = line.kinds & {"stress", "damage", "test"}
    if not line.respelt or is_of_a_sheet or any(line.of(place, "name") for place in line.respelt):
        return found
    # A word that was taken for a typo may be the name of a thing, as `shiv` is no `ship`.
    mended = {line.words[place] for place in line.respelt}
    literal = _best(_tidied(line, typed))
    found += [each for each in literal if mended & set(" ".join(each.commands[0].values()).split())]
    return sorted(found, key=lambda each: -each.score)


def _tidied(line: Sentence, words: Sequence[str]) -> Sentence:
    return line.reworded(parted(line.reworded(words)))


def _best(line: Sentence) -> list[Candidate]:
    """Those that explain enough, beside the best, to be worth a row. `takes 1` is not -1."""
    found, close = candidates(line), []
    for other in found:
        amounts = {each.commands[0].get("amount", "") for each in (found[0], other)}
        is_opposite = not found[0].lacking and f"-{max(amounts)}" in amounts
        close += [other] if found[0].score - other.score <= (0.8 if is_opposite else FAR_BEHIND) else []
    return by_clause(line, close)


def _note(words: Sequence[str], secret: bool) -> Candidate:
    return Candidate(0, [{"do": "note", "text": " ".join(words), **({"secret": ""} if secret else {})}], True)


def _wish(line: Sentence) -> range:
    """The words that ask for secrecy, up to the comma or colon that ends their clause."""
    last = len(line.words)
    opening = max((token.end for token in line.of(0, "secret_note")), default=0)
    flags = (range(at, t.end) for at in range(last) for t in line.tokens[at] if t.kind == "flag_secret")
    final = range(last - 1, last) if may_be_secret(line.typed) else range(0)
    wish = wish_in(line.mended) or range(opening) or next(flags, final)
    stops = (at + 1 for at in line.places[wish.stop - 1 : -1][:3] if line.typed[at][-1:] in ",:")
    return range(wish.start, next(stops, wish.stop)) if wish and wish.start < 2 else wish


def _whispered(line: Sentence) -> Iterator[Candidate]:
    """`tell Ana privately that it lives`, `only Ana: it lives`, or a whisper to a mistyped name."""
    wish, own = _wish(line), wish_in(line.mended)
    starts = [verb.end for at in {0, wish.stop} for verb in line.of(at, "whisper_word", "tell")]
    starts += own if any(line.of(at, "only_word") or line.is_link(at, "among") for at in own) else ()
    for name in (token for at in starts for token in line.names_at(at)):
        words = line.typed[max(name.end, wish.stop if wish.start <= name.end else 0) :]
        if text := re.sub(catalogue(line.lang, "vocabulary")["before_message"], "", " ".join(words)):
            yield Candidate(0, [{"do": "whisper", "who": name.value, "text": text}], False)


def _in_secret(line: Sentence) -> list[Candidate]:
    noted = max((token.end for token in line.of(0, "note", "secret_note")), default=0)
    wish = _wish(line)
    # A spoiler's bars enclose the secret itself.
    wish = range(0) if "||" in line.typed[wish.start] else wish
    kept = [word for place, word in enumerate(line.typed) if place >= noted and place not in wish]
    if not (words := " ".join(kept).strip("|,:-–— ").split()):
        return []
    rest = respelt(_tidied(line, words))
    hidden = (each._replace(commands=[_hidden(rest, c) for c in each.commands]) for each in _best(rest))
    found = [each for each in hidden if all(each.commands) and not each.lacking]
    # Without a number, a roll or a move, the words are more likely story than something for a sheet.
    for_a_sheet = rest.kinds & {"number", "plus", "minus", "money", "stat", "go"} and not line.of(0, "note")
    first = 2 if for_a_sheet else 0
    return [*found[:first], _note(words, True), *found[first:]]


def _hidden(line: Sentence, fields: Fields) -> Fields:
    """The command as a secret, or nothing if it cannot be one."""
    if flags := {"secret", "hidden"} & value_type(fields["do"]).fields.keys():
        return {} if fields["do"] == "note" else {**fields, min(flags): ""}
    # Harm to a hidden creature is secret without a flag.
    return fields if fields["do"] == "damage" and holds("who:hidden", line, fields) else {}
