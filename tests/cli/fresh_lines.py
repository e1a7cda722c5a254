"""Model-written lines, each with the full command that it means, and what the program makes of them.

`python -m tests.cli.fresh_lines SUBJECT` prints the rate for a subject, such as `gear`, and each failure.
A file has one `line => command` for each case. `-` means that nothing may be recorded, a reason of `*` is any
reason, and lines before a `;;` are recorded first.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from cli.language.lines import split
from cli.language.parser import parse
from cli.language.understanding import understand
from ledger import Ledger, Refused
from ledger.engine.command import Command
from projections.view import View
from tests.support.driver import Table

FOLDER = Path(__file__).with_name("lines")


def set_scene(path):
    table = Table.new(path)
    table.add(
        "Rook", "--class marine --player Jo --weapon 'pulse rifle' --skill firearms --armor 'battle dress'"
    )
    table.add("Mags", "--player Sam --weapon revolver --weapon crowbar", stress=6, health=6, max_health=12)
    table.add("Okafor", "--weapon scalpel --skill 'field medicine'", stress=5)
    table.add("Unit-7", "--weapon smg --skill computers")
    table.add(
        "Iñigo", "--player Lucía --weapon 'combat shotgun'", stress=4, health=7, max_health=12, wounds=1
    )
    table.add("Nuria", bleeding=2)
    table.add("Dev")
    lines = (
        'npc add Hale "C:25 I:25 W:2" --contractor -d 5,5',
        'npc add Thing "C:70 Claws 2d10 I:35 W:3(40)"',
        'npc add Larva "C:40 Bite 1d10 I:30 W:2(10)"',
        "condition add nuria coward",
        "damage dev 24 --type blunt -d 0,0",
        "stress unit-7 1",
        "attack rook thing -d 91",
        "attack mags thing --weapon revolver -d 91",
        "attack iñigo thing -d 91",
        "ship add Magpie --thrusters 40 --battle 30 --systems 35 --hull 2 --fuel 8 --cores 2"
        " --megadamage 1d5",
        "ship add Raider --thrusters 30 --battle 40 --systems 30 --hull 1 --megadamage 1",
        "move rook,mags,okafor,unit-7,iñigo,nuria Magpie",
        "pay rook,mags,okafor,iñigo,nuria,unit-7 60kcr",
        "pay magpie 9mcr",
        "give mags,okafor,iñigo stimpak --count 2",
        "give mags flashlight",
        "debt add rook 5kcr --to Company",
        "debt add iñigo 5kcr --to Banco",
        "counter set Air 12",
        "counter set Oxígeno 12",
    )
    with Ledger.open(path) as ledger:
        for line in lines:
            ledger.record(parse(split(line)).value)
    return table


def cases(name):
    for case in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        *before, case = case.split(" ;; ")
        yield before, *case.split(" => ")


def sample(lang, count):
    """Lines of one language, spread over every subject."""
    files = sorted(FOLDER.glob(f"*-{lang}.txt"))
    lines = [line for path in files for _, line, _ in cases(path.stem)]
    return lines[:: len(lines) // count]


def _effect(ledger, words, any_reason):
    """What a full command does, however it spells it."""
    call = parse(words)
    if not isinstance(call.value, Command):
        fields = dict(vars(call.value)) if call.value else {}
        if fields.get("who"):
            fields["who"] = [sheet["id"] for sheet in View(ledger).parties(fields["who"])]
        return call.name, fields
    command = call.value
    if getattr(command, "reason", None) and (any_reason or call.name != "void"):
        command = command.replace(reason="*")
    entry = ledger.record(command, dry_run=True).entry
    return entry.secret, entry.events


def _same_command(ledger, line, meant):
    with suppress(Refused):
        given, wanted = (parse(words) for words in (understand(View(ledger), split(line)), split(meant)))
        return given.name == wanted.name and str(vars(given.value)).lower() == str(vars(wanted.value)).lower()
    return False


class _Undone(Exception):
    pass


def verdict(ledger, before, line, meant):
    """`right`, `misread`, or the refusal."""
    any_reason = meant.endswith("--reason *")
    with suppress(_Undone), ledger.transaction():
        for earlier in before:
            ledger.record(parse(split(earlier)).value)
        if meant == "session end" and not before:
            ledger.record(parse(["session", "start"]).value)
        try:
            expected = None if meant == "-" else _effect(ledger, split(meant), any_reason)
        except Refused as refusal:
            # The scene does not allow it, or it needs dice. The line is right if it is told the same.
            found = (
                "right"
                if _same_command(ledger, line, meant)
                else f"refused, and so is its command: {refusal}"
            )
            raise _Undone from None
        try:
            words = understand(View(ledger), split(line, numbered=True))
            harmless = expected is None and not isinstance(parse(words).value, Command)
            found = (
                "right"
                if harmless or _effect(ledger, words, any_reason) == expected
                else f"misread as {words}"
            )
        except Refused as refusal:
            found = "right" if expected is None else f"refused: {refusal}"
        raise _Undone
    return found


def main(subject):
    with tempfile.TemporaryDirectory() as folder, Ledger.open(set_scene(Path(folder, "c")).where) as ledger:
        for lang in ("en", "es"):
            verdicts = []
            for case in cases(f"{subject}-{lang}"):
                verdicts.append(verdict(ledger, *case))
                if verdicts[-1] != "right":
                    print(f"{case[1]}\n    {' '.join(verdicts[-1].split())[:200]}")
            misread = sum(found.startswith("misread") for found in verdicts)
            print(f"== {lang}: {verdicts.count('right')} of {len(verdicts)} right, {misread} misread")


if __name__ == "__main__":
    main(sys.argv[1])
