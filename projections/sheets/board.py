"""The crew board as data: what a table keeps in view. Unless asked, it holds only what the players know."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.streams import stream_named
from ledger.engine.world import World
from ledger.game.core.dues import Due, dues
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet, in_order, on_stage
from ledger.game.counters.model import CounterState
from ledger.game.gear.model import StashSheet
from ledger.game.ships.model import ShipSheet
from ledger.history.corrected import History
from ledger.words import say
from projections.sheets.fight import Standing, labelled, standing_of
from projections.sheets.rows import Row as Row
from projections.sheets.rows import plain_row
from projections.telling.entries import EntryTeller
from projections.telling.vocabulary import Vocabulary


class Owing(NamedTuple):
    due: Due
    text: str


class Board(NamedTuple):
    campaign: str
    # The game session that is open.
    session: int | None
    entry: int
    crew: list[Row]
    owed: list[Owing]
    fight: Standing | None
    # `aside`: the ids of those in `crew` who are away or in another place. `out`: those out of play.
    aside: set[str]
    out: set[str]


def board_of(world: World, lang: str, *, secrets: bool = False, history: History | None = None) -> Board:
    """The board: player characters, creatures, those out of play, and the owed rolls, oldest first.

    Hidden creatures appear by their labels or, with `secrets`, in full. A creature that is away has no row.
    With `history`, any fight is shown too, and its fighters come first, in turn order.
    """
    fight = standing_of(world, history, secrets) if history else None
    known = [
        sheet
        for sheet in on_stage(world.sheets(), [one.id for one in fight.order] if fight else ())
        if (secrets or not sheet["hidden"]) and not (sheet["kind"] == "creature" and "away" in sheet)
    ]
    names = {party["id"]: party["name"] for party in world.parties() if secrets or not party["hidden"]}
    teller = EntryTeller(lang, names.get, labels=world.label_of)
    sheets = sorted(known, key=lambda sheet: (sheet["status"] in OUT_OF_PLAY, sheet["kind"] != "player"))
    present = [sheet for sheet in sheets if "away" not in sheet]
    owed = sorted((due for sheet in present for due in dues(world, sheet)), key=lambda due: due.entry)
    state = world.campaign.state
    session = state["session"]["number"] if state["session"]["open"] else None
    rows = crew_rows(teller, sheets, owes=False) + other_rows(teller, world, secrets)
    if fight:
        rows = _in_fighting_order(teller, rows, fight)
    out = {sheet["id"] for sheet in sheets if sheet["status"] in OUT_OF_PLAY}
    aside = {sheet["id"] for sheet in sheets if not _is_in_scene(world, sheet, fight)} - out
    return Board(state["name"], session, world.entry, rows, owings(teller, owed), fight, aside, out)


def _is_in_scene(world: World, sheet: Sheet, fight: Standing | None) -> bool:
    """The scene is where the fight is, or else wherever the crew are."""
    if "away" in sheet:
        return False
    if fight and any(one.id == sheet["id"] for one in fight.order):
        return True
    places = (fight and fight.places) or {mate["place"] for mate in world.present_crew()}
    # Wardens seldom record a creature's place, so one with none counts as present.
    return not places or sheet["place"] in places or (sheet["kind"] == "creature" and not sheet["place"])


def _in_fighting_order(words: Vocabulary, rows: list[Row], fight: Standing) -> list[Row]:
    others = {row.id: row for row in rows}
    first = []
    for one in fight.order:
        row = others.pop(one.id)
        marks = [words.say(f"marked_{mark}") for mark in ("foe", "surprised") if getattr(one, mark)]
        first.append(row._replace(notes=[*marks, *row.notes]))
    return [*first, *(row for row in rows if row.id in others)]


def fight_title(lang: str, fight: Standing) -> str:
    return say(lang, "tell.round_in_order" if fight.strict else "tell.round_now", number=fight.round)


def stash_row(words: Vocabulary, stash: StashSheet, world: World) -> Row:
    from projections.sheets.holdings import holdings_of

    held = [line for lines in holdings_of(words, stash, world).values() for line in lines if line]
    return plain_row(stash["id"], stash["name"], held or [words.say("stash")], False)


def other_rows(words: Vocabulary, world: World, secrets: bool, wrecks: bool = False) -> list[Row]:
    """The rows below the characters: labels, ships, the day and counters.

    A destroyed ship is left out, like a dead creature, unless the crew is still aboard.
    """
    rows = [] if secrets else _label_rows(world)
    known = (ship for ship in world.ships() if secrets or not ship["hidden"])
    rows += (_ship_row(words, s) for s in known if wrecks or s["status"] == "active" or _crewed(world, s))
    told = [_counted(words, counter) for counter in world.counters() if secrets or not counter["hidden"]]
    if told or world.day > 1:
        rows.append(plain_row("", words.say("day", day=world.day), told))
    return rows


def _counted(words: Vocabulary, counter: CounterState) -> str:
    from projections.subjects.counters import counter_text

    return counter_text(words, counter)


def _ship_row(words: Vocabulary, ship: ShipSheet) -> Row:
    from projections.subjects.ships import ship_notes

    return plain_row(ship["id"], ship["name"], ship_notes(words, ship), ship["hidden"])


def _crewed(world: World, ship: ShipSheet) -> bool:
    return any(sheet["kind"] == "player" for sheet in world.aboard(ship))


def _label_rows(world: World) -> list[Row]:
    """A row for each hidden creature's label. It stays after the creature dies, as that is secret."""
    labels = labelled(world)
    return [plain_row(id, labels[id], []) for id in sorted(labels, key=stream_named)]


def owings(teller: EntryTeller, owed: Sequence[Due]) -> list[Owing]:
    return [Owing(due, teller.say("owed", what=teller.due(due))) for due in owed]


def crew_rows(words: Vocabulary, sheets: Sequence[Sheet], owes: bool = True) -> list[Row]:
    apart = len({sheet["place"] for sheet in sheets if sheet["kind"] == "player"}) > 1
    balances = _balances(words, sheets)
    rows = []
    for s in sheets:
        notes = troubles(words, s, owes) + ([f"@ {s['place']}"] if apart and s["place"] else [])
        health, wounds = (s["health"], s["max_health"]), (s["wounds"], s["max_wounds"])
        figures = s["stress"], health, wounds, s["ap"], s["dr"]
        rows.append(Row(s["id"], s["name"], s["hidden"], *figures, notes, balances.get(s["id"])))
    return rows


def _balances(words: Vocabulary, sheets: Sequence[Sheet]) -> dict[str, str]:
    held = {sheet["id"]: sheet["credits"] for sheet in sheets if "credits" in sheet}
    if not held:
        return {}
    from projections.telling.sums import alike

    return dict(zip(held, alike(words, [*held.values()]), strict=True))


def balance(words: Vocabulary, sheet: Sheet) -> str | None:
    return _balances(words, [sheet]).get(sheet["id"])


def troubles(words: Vocabulary, sheet: Sheet, owes: bool = True) -> list[str]:
    """The notes shown beside a character's numbers: status, Bleeding, Conditions and what is owed."""
    notes = [words.term("status", sheet["status"]).upper()] if sheet["status"] != "active" else []
    if "away" in sheet:
        notes.append(words.say("marked_away"))
    if sheet["bleeding"]:
        notes.append(f"{words.term('field', 'bleeding')} {sheet['bleeding']}")
    notes += dict.fromkeys(words.condition_in_brief(c) for _, c in in_order(sheet["conditions"]))
    if sheet.get("wages", 0) > 0:
        from projections.telling.sums import money

        notes.append(f"{words.term('field', 'wages')} {money(words, sheet['wages'])}")
    return (
        [*notes, say(words.lang, "cli.owes", count=len(sheet["owed"]))] if owes and sheet["owed"] else notes
    )
