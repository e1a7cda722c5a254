"""How often the reader gets labelled lines right: `python -m tests.cli.language.score FILE [-v]`.

FILE has a JSON object on each line, with `lang`, `line` and `command`. The command is the full syntax of what
the line means, with a newline between several. It is null if nothing should be recorded, and "none" if no
command can do it. Each line stands alone against `scene.txt`. With `-v`, every miss is printed.

Effects are compared, not spellings. A reason or a remark is no part of an effect, and a note's text need only
share most of its words with the label's. A line that should record nothing is right unless it is recorded at
once. A line that no command can do, or whose command the rules refuse, counts only if another command
is recorded at once. A secret note is right if the ledger offers to keep it before recording it.
"""

import json
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from cli.language.lines import split
from cli.language.parser import parse
from cli.language.reader import read
from cli.language.trial import outcomes
from ledger import Ledger, Refused
from ledger.engine.command import Command
from ledger.game.core.model.rolls import DiceRolled
from ledger.game.gear.model import ItemUsed
from ledger.game.secrets.giveaways import WouldTell
from ledger.words import comparable
from projections.view import View
from tests.support.driver import Table

# From best to worst. `sure` is right and needs no menu, `first` and `among` are rows of one.
# A `void` line has no command that the rules take.
GRADES = ("sure", "first", "among", "missed", "wrong", "void")


class Text(frozenset):
    """A note's words, which equal another's if most of the shorter one's are in it."""

    def __eq__(self, other):
        return isinstance(other, Text) and len(self & other) >= 0.6 * min(len(self), len(other))

    __hash__ = None


def effect(view, values):
    """What commands do, or None if the rules refuse them."""
    plain = [_without_remarks(value) for value in values]
    found = []
    try:
        for value, outcome in zip(plain, outcomes(view, plain), strict=True):
            fields = dict(vars(value)) if value else {}
            if fields.get("who"):
                fields["who"] = [party["id"] for party in view.parties(fields["who"])]
            if "text" in fields and getattr(value, "words", "") in ("note", "say", "whisper"):
                text = Text(re.findall(r"\w+", comparable(fields["text"])))
                found.append((value.words == "whisper", outcome.decision.secret, text))
            elif outcome:
                found += [(e.who, e.topic, e.hidden, _data(e)) for e in _results(outcome)]
            elif "command" in fields:
                found.append((fields["entry"], _spelling(view, fields["command"])))
            else:
                found.append((type(value), fields))
    except Refused:
        return None
    return found


def _data(event):
    """Without armor, damage does the same whether or not it is direct. `+1d5` is `1d5`."""
    data = repr({key: value for key, value in event.data.items() if key != "direct"})
    return comparable(data).replace("'+", "'")


def _results(outcome):
    """Healing 4 and healing 1d10 that came up 4 do the same, as do `stimpak ana` and `use ana stimpak`."""
    events = outcome.decision.events
    return [event for event in events if event.kind not in (DiceRolled, ItemUsed)] or events


def _spelling(view, command):
    return effect(view, [command]) or comparable(repr(command))


def _without_remarks(value):
    if not isinstance(value, Command):
        return value
    return value.replace(note=None, keep=False, **({"reason": "*"} if getattr(value, "reason", None) else {}))


def grade(view, line, meant):
    """One of `GRADES`, and the reading. `meant` is a list of full commands, which may be empty."""
    try:
        reading = read(view, split(line, numbered=True))
    except Refused:
        return "missed" if meant else "sure", None
    effects = [effect(view, choice.commands) for choice in reading.choices]
    records = reading.sure and reading.choices[0].records and effects[0] is not None
    if not meant:
        return "wrong" if records else "sure", reading
    wanted = None
    with suppress(Refused):
        values = [parse(split(each)).value for each in meant]
        # A label may name a Condition of the table's own without --custom.
        own = [each.replace(custom=True) if hasattr(each, "custom") else each for each in values]
        wanted = effect(view, values) or effect(view, own)
    if wanted is None:
        same = records and " ".join(split(meant[0])).startswith(reading.choices[0].commands[0].words)
        return "wrong" if records and not same else "void", reading
    if reading.sure:
        return "sure" if effects[0] == wanted else "wrong" if records else "missed", reading
    return "first" if effects[:1] == [wanted] else "among" if wanted in effects else "missed", reading


def set_scene(path):
    table = Table.new(path)
    table.do(["run", str(Path(__file__).with_name("scene.txt"))])
    return table


def graded(ledger, path):
    for case in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        meant = case["command"] if isinstance(case["command"], list) else (case["command"] or "").splitlines()
        with ledger.reading():
            mark, reading = grade(View(ledger), case["line"], meant)
        if mark == "wrong" and _is_questioned(ledger, reading.choices[0].commands[0]):
            mark = "first" if len(meant) == 1 and meant[0].endswith("--secret") else "missed"
        yield case, mark, reading


def _is_questioned(ledger, command):
    """Whether the ledger offers to keep the command's words from the players, instead of recording it."""
    try:
        ledger.record_line(command, dry_run=True, script=None, check_names=True)
    except Refused as refusal:
        return isinstance(refusal, WouldTell)
    return False


def rates(grades):
    count = Counter(grades)
    first = count["sure"] + count["first"]
    shares = (count["sure"], first, first + count["among"], count["wrong"])
    return dict(
        zip(
            ("no menu", "first", "among three", "wrong at once"),
            (n / len(grades) for n in shares),
            strict=True,
        )
    )


def main(path, *options):
    by_language, left_out = {}, 0
    with tempfile.TemporaryDirectory() as folder, Ledger.open(set_scene(Path(folder, "c")).where) as ledger:
        for case, mark, reading in graded(ledger, path):
            if mark != "void":
                by_language.setdefault(case["lang"], []).append(mark)
            if "-v" in options and mark not in ("sure", "first", "void"):
                given = reading and (
                    ["; ".join(each.lines()) for each in reading.choices] or str(reading.refusal)
                )
                print(f"{mark}: {case['line']} => {case['command']!r}\n      {str(given)[:230]}")
            left_out += mark == "void"
    print(f"Left out: {left_out} lines with no command that the rules take.")
    for lang, grades in by_language.items():
        print(f"{lang}, {len(grades)} lines:", ", ".join(f"{k} {v:.1%}" for k, v in rates(grades).items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
