"""Random but plausible games, for the property tests."""

import io
from pathlib import Path

from ledger import Ledger, Refused, commands
from ledger.application import begin
from ledger.engine.command import Rolling
from ledger.game.campaign.decide import Init
from ledger.game.corrections.model import EntryAmended
from ledger.game.gear.rules.armory import ARMOR, WEAPONS
from ledger.store.sqlite import SQLiteStore
from projections import View, export
from tests.support.campaign_play import TOUR, campaign_line
from tests.support.driver import parse, split

CREW = {"Ana": "marine", "Bo": "scientist", "Cy": "android", "Di": "teamster", "Ed": None}
STATS = ("strength", "speed", "intellect", "combat")
SAVES = ("sanity", "fear", "body")
TYPES = ("blunt", "bleeding", "gunshot", "fire", "gore")
RULES = (
    "equal_succeeds yes",
    "skill_bonuses 5,10,15",
    "skills_on_saves no",
    "advantage_picks number",
    "max_stress 8",
    "max_stress 20",
    "panic_row new_roll",
    "cover layered",
    "armor_holds_on_equal yes",
    "max_wounds death",
    "critical_damage double",
    "critical_damage advantage",
    "critical_damage maximum",
    "hull worn",
    "overdose_die from_zero",
    "armor_wears yes",
    "critical_relief yes",
    "opt_in_stress yes",
    "rapid_skills yes",
    "lethality yes",
    "fragility yes",
    "no_carryover yes",
    "simple_skills yes",
)


def command(line):
    return parse(split(line)).value


def new_character(name, class_, rng):
    numbers = " ".join(f"--{field} {rng.randint(20, 70)}" for field in STATS + SAVES)
    extras = f"--skill firearms --skill athletics --stress {rng.randint(2, 8)}"
    return f"character add {name} {numbers} --health {rng.randint(8, 20)} {extras}" + (
        f" --class {class_}" if class_ else ""
    )


def sealed_line(rng, who, other):
    lines = [
        f"stress {who} {rng.choice(['2', '1d5', '-1d10', '19'])}",
        f"pay {who} {rng.choice(['1d10', '5'])} {rng.choice(['', f'--from {other}'])}",
        f"charge {who} {rng.choice(['3', '1d10 --split'])}",
        f"give {who} {rng.choice(['crowbar', 'Key'])} {rng.choice(['', f'--from {other}'])}",
        f"condition add {who} {rng.choice(['doomed', 'burning', 'loss_of_confidence', 'rage --for 1d5m'])}",
        f"move {who} Vents",
    ]
    return f"{rng.choice(lines)} --secret {rng.choice(['', f'--to {other}'])}"


def random_line(rng, view, kept, secrets=True, campaign=0.0):
    """A recording command other than a correction. The ledger may well refuse it.

    `kept` has the numbers of the entries to reveal. `campaign` is the share of commands for gear, money,
    downtime and ships.
    """
    pick = rng.choice
    if rng.random() < campaign:
        return campaign_line(rng, view.world, secrets)
    living = [sheet for sheet in view.sheets() if sheet["status"] not in ("dead", "retired")]
    names = [f'"{sheet["name"]}"' for sheet in living] or ["Ana"]
    crew = [sheet["name"] for sheet in living if sheet["kind"] == "player"] or ["Ana"]
    owing = [f'"{sheet["name"]}"' for sheet in living if sheet["owed"]] or crew
    down = [f'"{sheet["name"]}"' for sheet in living if sheet["status"] == "down"]
    who, group = pick(crew), pick([pick(crew), pick(names), "all", f"{pick(crew)},{pick(crew)}"])
    mode = pick(["", "", "", "--adv", "--dis"])
    extra = pick(["", "", "", "--skill firearms", "--mod -10", "--straight", "--stress 1d5", "--close none"])
    ruled = pick([""] * 9 + ["--ruled critical-failure --reason fate"])
    secret = pick([""] * 5 + ["--secret"]) if secrets else ""
    hidden = pick(["", "--hidden"]) if secrets else ""
    type_ = pick(["", *(f"--type {type_}" for type_ in TYPES)])
    conditions = ["doomed", "deflated", "spiraling", "rattled", "burning", "coward", "loss_of_confidence"]
    held = sorted(condition["id"] for sheet in living for condition in sheet["conditions"].values())
    blow = pick(["", "--anti-armor", "--cover light", "--direct"])
    aim = f"--weapon {pick(list(WEAPONS))} {mode} {pick(['', '--range close'])}"
    edit = pick(["stress 7", "status active", "status down", "max_health 9", "bleeding 1"])
    stat_line = f"C:50 Claws 2d10 DMG I:40 {pick(['W:1', 'AP:3 W:2(10)'])}"
    fresh = f"N{view.at}"
    lines = [
        *[f"check {group} {pick(STATS)} {mode} {extra} {ruled} {secret}"] * 3,
        *[f"save {group} {pick(SAVES)} {mode} {extra} {ruled} {secret}"] * 4,
        *[f"panic {pick(owing)} {mode} {secret}"] * 3,
        "panic Di --trauma",
        *[f"stress {group} {pick(['1', '-2', '1d5', '-1d10', '9'])}"] * 2,
        *[f"damage {group} {pick(['3', '9', '2d10', '25'])} {type_} {blow}"] * 2,
        f"wound {pick(names)} {type_} {mode}",
        *[f"vitals {pick(down or owing)}"] * (3 if down else 1),
        f"heal {pick(names)} {pick(['4', '1d10', '--wounds 1'])}",
        *[f"attack {pick(names)} {pick(names)} {aim}"] * 3,
        f"round {pick([1, 1, 3])}",
        pick([f"fight start {pick(['', *names])} {pick(['', '--surprise', '--strict'])}", "fight end"]),
        f"fire {who} --shots {pick([1, 2])}",
        pick([f"away {pick(names)}", f"back {pick(names)}", "back all"]),
        f"wait {pick(['5m', '6h', '1w'])}",
        f"move {group} {pick(['Bridge', 'Hold'])}",
        f"stabilize {who}",
        f"rest {group} {mode}",
        f"recover {who}",
        f"stimpak {who}",
        f"shore-leave {who} --port {pick('CBAXS')} {pick(['', '--into fear'])}",
        f"condition add {pick(names)} {pick(conditions)}",
        f"condition remove all {pick(held or conditions)}",
        f"condition add {who} overwhelmed --for {pick(['1d10m', '2r'])}",
        f"skill {pick(['add', 'remove'])} {who} {pick(['firearms', 'hacking'])}",
        f"equip {pick(names)} {pick([*ARMOR, 'revolver', 'armor --repair'])}",
        f"reload {who} revolver",
        f"set {pick([*CREW, *names])} {edit} --reason x",
        f"roll 2d10 {mode} {secret}",
        f"note words {secret}",
        "say aloud",
        *[f"settle {pick(owing)} {pick(['', '', type_, '--choice firearms', '--choice body', '--which 2'])}"]
        * 4,
        f"waive {pick(owing)} --reason x",
        f"rules set {pick(RULES)}",
        pick(["rules reset", "session start", "session start", "session end"]),
        *[f'npc add {fresh} "{stat_line}" {hidden} {pick(["", "--contractor"])}'],
        pick(
            [
                new_character(fresh, pick(list(CREW.values())), rng),
                f"character roll {fresh} --class marine --skill firearms",
                f"character dice {pick(['Kim', 'Lee'])} {pick(['', '', '--kit marine', '--discard'])}",
                f"character roll {fresh} --class marine --skill firearms --rolled {pick(['Kim', 'Lee'])}",
            ]
        ),
    ]
    if secrets:
        lines += [f"reveal {pick([*kept, pick(names)])} {pick(['', '', '--reason x'])}"] * 3
        lines += [f"whisper {who} words", sealed_line(rng, group, who), sealed_line(rng, who, pick(crew))]
    return pick(lines)


class Game:
    """A campaign in memory, with seeded dice."""

    def __init__(self, rng, dice="table", campaign=0.3):
        self.campaign_share = campaign
        self.rng = rng
        self.store = SQLiteStore.scratch("game")
        self.ledger = Ledger(self.store, lambda die: rng.randint(die.lowest, die.highest))
        begin(self.store, Init("Game", dice=dice))
        self.commands = {}
        self._with_secrets, self._read_through = [], 0

    def with_crew(self):
        for name, class_ in CREW.items():
            self.record(command(new_character(name, class_, self.rng)))
        return self

    def toured(self, wanted=True):
        """With an entry of every command for gear, money, downtime and ships, for later ones to build on."""
        dice = self.dice
        for line in [*TOUR, f"dice {dice}"] if wanted else ():
            called = command(line)
            self.record(called.replace(roll=True) if isinstance(called, Rolling) else called)
        return self

    def record(self, command):
        """The receipt, or None if the command is refused."""
        try:
            receipt = self.ledger.record(command)
        except Refused:
            return None
        self.commands[receipt.entry.number] = command
        return receipt

    def typed(self, command):
        """The command with faces as a table would give them: all that it needs, the first few, or none."""
        if not isinstance(command, Rolling):
            return command
        try:
            events = self.ledger.record(command.replace(roll=True), dry_run=True).entry.events
        except Refused:
            return command
        rolls = [event for event in events if event.data.get("dice")]
        given = rolls if self.rng.random() < 0.7 else rolls[: self.rng.randint(0, len(rolls))]
        # Totals go to a command's first sums.
        summed = [roll for roll in given if roll.topic == "dice.rolled"][: self.rng.choice([0, 0, 1, 9])]
        faces = [face for roll in given if roll not in summed for face in roll.data["dice"]]
        return command.replace(dice=faces, total=[roll.data["total"] for roll in summed])

    def latest_secrets(self):
        """The last five entries that hold or reveal a secret. Searching for them each time would be slow."""
        for entry in self.ledger.log.entries(self._read_through + 1, self.last):
            retold = [inner for event in entry.events if event.kind is EntryAmended for inner in event.retold]
            if entry.secret or any(event.topic.startswith("secret.") for event in (*entry.events, *retold)):
                self._with_secrets.append(entry.number)
            self._read_through = entry.number
        return self._with_secrets[-5:]

    def random_command(self, secrets=True):
        kept = self.latest_secrets()
        called = command(random_line(self.rng, View(self.ledger), kept, secrets, self.campaign_share))
        return called if self.dice != "table" and self.rng.random() < 0.7 else self.typed(called)

    def random_correction(self):
        number = self.rng.randint(2, self.last)
        recent = self.rng.randint(max(2, self.last - 8), self.last)
        return self.rng.choice(
            [
                commands.Undo(),
                commands.Undo(),
                commands.Void(self.rng.choice([number, recent]), reason="x", accept=True),
                commands.Amend(
                    self.rng.choice([number, recent]),
                    self.random_command(),
                    reason="x",
                    accept=True,
                ),
            ]
        )

    def play(self, count, secrets=True, corrections=0.0):
        for _ in range(count):
            correcting = self.rng.random() < corrections
            self.record(self.random_correction() if correcting else self.random_command(secrets))
        return self

    @property
    def last(self):
        return self.store.last()

    @property
    def dice(self):
        return self.ledger.log.now()[0].campaign.state["dice"]

    def export(self, name, warden):
        with io.BytesIO() as file:
            export(self.ledger, file, warden=warden)
            Path(name).write_bytes(file.getvalue())
        return name


def states(world):
    """Everything that a world holds, leaving out those who were voided."""
    streams = ["campaign", *world.present, *world.archive]
    found = {stream: world.aggregate(stream).state for stream in streams}
    return {stream: dict(state) for stream, state in found.items() if not state.get("void")}
