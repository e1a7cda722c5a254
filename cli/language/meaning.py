"""What a line means to one reader."""

from cli.language.lines import split
from cli.language.parser import parse
from cli.language.reader import read
from cli.language.signatures import STANDALONE
from ledger import Refused
from ledger.engine import names
from ledger.engine.command import Command
from ledger.engine.world import World
from ledger.errors import excerpt
from ledger.game.corrections.decide import Amend
from ledger.game.secrets.revealing import Reveal
from ledger.words import Cited, comparable
from projections.view import View


def command_meant(view: View, line: str) -> Command:
    call = parse(read(view, split(line, numbered=True), can_ask=False).only())
    if not isinstance(call.value, Command):
        raise Refused("cli.records_nothing", text=excerpt(line))
    # A command cannot carry these, and to drop them would record what was not meant.
    if call.dry_run or call.campaign is not None:
        raise Refused("cli.terminal_only", command=Cited("--dry-run" if call.dry_run else "--campaign"))
    if call.name in STANDALONE:
        raise Refused("cli.terminal_only", command=Cited(call.name))
    return _with_exact_names(view, view.world, call.value) if view.players else call.value


def _with_exact_names(view: View, world: World, command: Command) -> Command:
    """The ledger looks names up among hidden creatures too, but an exact name wins before it gets to them."""
    if isinstance(command, Reveal):
        raise Refused("cli.warden_only", command=Cited(command.words))
    if isinstance(command, Amend):
        # The replacement is decided where the entry stood.
        then = view.history.corrected_world(view.history.entry(command.entry).number - 1)
        return command.replace(command=_with_exact_names(view, then, command.command))
    named = {field: typed for field, typed in vars(command).items() if command.fields[field].names_someone}
    return command.replace(**{field: _exact(world, field, typed) for field, typed in named.items()})


def _exact(world: World, field: str, typed: str) -> str:
    if names.is_everyone(typed) or (field == "close" and comparable(typed) in names.NOBODY):
        return typed
    present = {sheet["id"]: sheet["name"] for sheet in world.parties()}
    ids = names.resolve_group(world, typed)
    if not present.keys() >= set(ids):
        # A hidden creature may have taken a dead one's name.
        raise Refused("cli.dead_creature", text=excerpt(typed))
    if len(ids) > 1 and (split_up := [present[id] for id in ids if "," in present[id]]):
        raise Refused("cli.name_alone", name=split_up[0])
    # Without the last comma, a hidden creature called `Ana,Bo` would take the group's place.
    return ",".join(present[id] for id in ids) + "," * (len(ids) > 1)
