"""The choices to offer for a line that needs a guess."""

import re
from collections.abc import Iterator, Sequence

from cli.language.matcher.candidates import Candidate, candidates
from cli.language.matcher.clauses import by_clause
from cli.language.matcher.completions import sheets_of
from cli.language.matcher.phrases import sentences_of
from cli.language.matcher.tokens import Sentence
from cli.language.matcher.typos import respelt
from cli.language.secrecy import may_be_secret, wish_in
from cli.language.signatures import value_type
from ledger.game.secrets.wishes import wishes_secrecy
from ledger.words import LANGUAGES, catalogue

# No candidate that explains this much less than the best is worth a row.
_WINDOW = 3.2


def likeliest(lines: Sequence[Sentence]) -> Sentence:
    """The line with its typos mended, in the language that knows most of its words."""
    own = lines[0].world.campaign.state["lang"]
    fewest = min(len(line.unknown()) for line in lines)
    mended = [respelt(line) for line in lines if len(line.unknown()) <= fewest + (len(line.words) < 6)]
    return min(mended, key=lambda line: (_strangeness(line), line.lang != own))


def _strangeness(line: Sentence) -> float:
    """A field's name is known in every language, so it is less of a sign than another word."""
    borrowed = sum({token.kind for token in tokens} == {"field"} for tokens in line.spelt)
    return len(line.unknown()) * 2 + len(line.respelt) + borrowed / 2


def offers(line: Sentence, typed: Sequence[str]) -> Iterator[Candidate]:
    """Best first. A wish for secrecy gets only secret ones. `typed` are the words for a note."""
    if (wish := _wish(line)) or wishes_secrecy(" ".join(line.typed)):
        yield from _whispered(line, wish)
        yield from _in_secret(line, wish)
        return
    found = _best(line)
    notes = []
    if len(typed) > 1 and not line.asks and not line.kinds & {"negation", "condition_word"}:
        named = [token.value for tokens in line.tokens for token in tokens if token.kind == "name"]
        words = {word.lower() for name in named for word in name.replace(",", " ").split()}
        hidden = (party["name"].lower() for party in line.world.parties() if party["hidden"])
        secret = any(part.startswith(word) for name in hidden for part in name.split() for word in words)
        notes = [_note(typed, secret)]
        if "promise" in line.kinds:
            about = [("about", name) for name in named if name != "all"][:1]
            yield Candidate(0, [{**notes[0].commands[0], "do": "thread add", **dict(about)}], False)
    # A long line with no verb that we know may well be story, so its note is not crowded out.
    place = 2 if found and found[0].lacking and len(typed) > 5 else len(found)
    yield from (*found[:place], *notes, *found[place:])


def _best(line: Sentence) -> list[Candidate]:
    found = list(candidates(line))
    return by_clause(line, [each for each in found if each.score >= found[0].score - _WINDOW])


def _note(words: Sequence[str], secret: bool) -> Candidate:
    return Candidate(0, [{"do": "note", "text": " ".join(words), **({"secret": ""} if secret else {})}], True)


def _wish(line: Sentence) -> range:
    """The words that ask for secrecy, up to the comma or colon that ends their clause."""
    last = len(line.words)
    opening = max((token.end for token in line.of(0, "secret_note")), default=0)
    flags = (range(at, t.end) for at in range(last) for t in line.tokens[at] if t.kind == "flag_secret")
    wish = wish_in(line.typed) or range(opening) or next(flags, range(0))
    if not wish and may_be_secret(line.typed):
        wish = range(last - 1, last)
    stops = (
        at + 1 for at in range(wish.stop - 1, min(last - 1, wish.stop + 2)) if line.typed[at][-1:] in ",:"
    )
    return range(wish.start, next(stops, wish.stop)) if wish and wish.start < 2 else wish


def _whispered(line: Sentence, wish: range) -> Iterator[Candidate]:
    """`tell Ana privately that it lives`, or a whisper to a mistyped name."""
    for verb in line.of(0, "whisper_word", "tell"):
        for name in (token for token in line.tokens[verb.end] if token.kind == "name"):
            rest = line.typed[max(name.end, wish.stop if wish.start <= name.end else 0) :]
            if text := re.sub(catalogue(line.lang, "vocabulary")["before_message"], "", " ".join(rest)):
                yield Candidate(0, [{"do": "whisper", "who": name.value, "text": text}], False)


def _in_secret(line: Sentence, wish: range) -> Iterator[Candidate]:
    noted = max((token.end for token in line.of(0, "note", "secret_note")), default=0)
    # A spoiler's bars enclose the secret itself.
    wish = range(0) if "||" in line.typed[wish.start] else wish
    kept = [word for place, word in enumerate(line.typed) if place >= noted and place not in wish]
    words = " ".join(kept).strip("|,:-–— ").split()
    if not words:
        return
    rest = respelt(sentences_of(line.world, words)[LANGUAGES.index(line.lang)])
    found = []
    for candidate in _best(rest):
        flags = [
            {"secret", "hidden"} & value_type(fields["do"]).fields.keys() for fields in candidate.commands
        ]
        if all(flags) and not candidate.lacking and candidate.commands[0]["do"] != "note":
            commands = [
                {**fields, min(flag): ""} for fields, flag in zip(candidate.commands, flags, strict=True)
            ]
            found.append(candidate._replace(commands=commands))
        # Harm to a hidden creature is secret without a flag.
        elif not candidate.lacking and all(fields["do"] == "damage" for fields in candidate.commands):
            harmed = (sheet for each in candidate.commands for sheet in sheets_of(line.world, each["who"]))
            found += [candidate] if {sheet["hidden"] for sheet in harmed} == {True} else []
    # Without a number or a roll, the words are more likely story than something for a sheet.
    first = 2 * bool(rest.kinds & {"number", "plus", "minus", "money", "stat"} and not line.of(0, "note"))
    yield from (*found[:first], _note(words, True), *found[first:])
