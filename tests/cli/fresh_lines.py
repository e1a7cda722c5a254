"""Model-written lines, each with the full command that it means, and what the program makes of them.

A file has one `line => command` for each case. `-` means that nothing may be recorded, `&&` parts several
commands, and lines before a `;;` are recorded first.
"""

from contextlib import suppress
from pathlib import Path

from cli.language.lines import split
from cli.language.parser import parse
from cli.language.reader import read
from ledger import Ledger
from projections.view import View
from tests.cli.language.score import grade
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


def understand(view, words):
    """The one full command that a script would take the words for."""
    return read(view, words, can_ask=False).only()


def cases(name):
    for case in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        *before, case = case.split(" ;; ")
        yield before, *case.split(" => ")


def sample(lang, count):
    """Lines of one language, spread over every subject."""
    files = sorted(FOLDER.glob(f"*-{lang}.txt"))
    lines = [line for path in files for _, line, _ in cases(path.stem)]
    return lines[:: len(lines) // count]


class _Undone(Exception):
    pass


def verdict(ledger, before, line, meant):
    """The line's grade and its reading, once the lines `before` it are recorded."""
    if meant == "session end" and not before:
        before = ["session start"]
    with suppress(_Undone), ledger.transaction() if before else ledger.reading():
        for earlier in before:
            ledger.record(parse(split(earlier)).value)
        found = grade(View(ledger), line, [] if meant == "-" else meant.split(" && "))
        raise _Undone
    return found
