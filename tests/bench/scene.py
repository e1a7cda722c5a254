"""The help's examples, and the end of a campaign in which they all work."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cli.commands.help import examples
from cli.language.signatures import all_commands
from cli.seats.applications import Applications
from ledger import Ledger, Refused
from projections import export
from tests.cli.test_help import FILES
from tests.support.driver import NUMBERS
from tests.support.random_play import command

CAMPAIGN = "campaign.mledger"
SEATED = ("Ana", "Bo", "Cass", "Dev")
_FIGURES = {"max_health": 12, **NUMBERS, "max_wounds": 2, "stress": 2}
# Each is refused if it is already so.
_RESETS = [
    *(f"set {who} {field} {value} --reason scene" for who in SEATED for field, value in _FIGURES.items()),
    *(f"skill remove {who} firearms" for who in SEATED[1:]),
    *(
        "move all Bridge",
        "move cass Hold",
        "skill add ana firearms",
        "dice table",
        'equip ana "pulse rifle"',
        "equip ana standard_crew_attire",
    ),
]
# The examples number these entries from 6.
_FIRST_NUMBER = 6
_LINES = """\
npc add Crawler "C:55 I:45 W:2(15)" --hidden
session start
condition add bo nightmares
damage dev 24 --type blunt -d 0,0
save cass fear
save ana fear -d 64
note Hush --secret
pay ana,bo,dev 900kcr
give ana stimpak
give bo stimpak
give dev keycard
debt add bo 2kcr --to Vance
ship add Magpie --thrusters 35 --battle 20 --systems 40 --fuel 6 --cores 1 --bankruptcy 30
move ana,bo,dev magpie
pay magpie 9mcr
damage magpie 1
ship bankruptcy magpie -d 12
hire Wren pilot --loyalty 21
hazard add bo radiation
counter set Water 9
""".splitlines()
_ENTRY_NUMBER = re.compile(r"(^reveal|^void|^amend|^show|--at|--from|--to) (\d+)\b")
# What has to be recorded before a command's examples make sense.
_BEFORE = {
    "session start": ["session end"],
    "thread close": ['thread add "Find the missing survey team"'],
    "fight end": ["fight start"],
    "back": ["away bo"],
    "shop close": ["shop open"],
}
# Questions with short answers, which the examples do not ask.
_SHORT_ANSWERS = (
    "log wren",
    "log ana --last 5",
    "log --kind ship --last 1",
    "log --grep keycard",
    "stats wren",
    "accounts magpie",
    "recap wren",
    "about wren",
    "about ana",
    "crew --players",
)
# A player's answers, up to sending the character to the Warden.
NEWCOMER = (
    "Kim",
    "27 30 35 45 12 20 30 15",
    "marine",
    "firearms",
    "13 0 17 52",
    "",
    "",
    "",
    "Kestrel",
    "",
    "",
)
KEY = "k" * 16


class Example(NamedTuple):
    command: str
    line: str

    def typed(self, last):
        """The line for a campaign whose scene ends at entry `last`."""
        shift = last - len(_LINES) + 1 - _FIRST_NUMBER
        return _ENTRY_NUMBER.sub(lambda found: f"{found[1]} {int(found[2]) + shift}", self.line)


def all_examples():
    in_help = [Example(name, line) for name in all_commands() for line in examples("en", name)]
    return in_help + [Example(line.split()[0], line) for line in _SHORT_ANSWERS]


def stage(campaign):
    with Ledger.open(campaign) as ledger, ledger.transaction():
        # So that Ana has one weapon to fire.
        for weapon in ("revolver", "crowbar"):
            with suppress(Refused):
                ledger.record(command(f"give ed {weapon} --from ana --all"))
        for line in _RESETS:
            with suppress(Refused):
                ledger.record(command(line))
        for line in _LINES:
            ledger.record(command(line))


def set_up(name, campaign):
    """Whatever else the examples of the command `name` need."""
    with Ledger.open(campaign) as ledger:
        for line in _BEFORE.get(name, ()):
            ledger.record(command(line))
        if name in ("seats admit", "seats decline"):
            applications = Applications(ledger)
            for text in NEWCOMER:
                applications.answer(KEY, "en", applications.page(KEY, "en")["step"], text)


def write_files(folder):
    """The files that the examples name, beside a staged campaign."""
    for name, text in FILES.items():
        Path(folder, name).write_text(text)
    with Ledger.open(Path(folder, CAMPAIGN)) as ledger, Path(folder, "last-week.jsonl").open("wb") as file:
        export(ledger, file, warden=True)
