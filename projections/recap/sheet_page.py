"""A character's or a ship's sheet as one printable page."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from ledger.engine.world import World
from ledger.game.core.model.character import TEXTS, Condition, Figure, Sheet, in_order
from ledger.game.core.rules import terms
from ledger.game.gear.rules.armory import Weapon
from ledger.game.ships.model import Party
from ledger.game.ships.rules import CLASSES
from projections.inline import allowed
from projections.recap.story.endings import about
from projections.recap.templating import asset, template
from projections.recap.wording import Wording
from projections.sheets.as_json import time_left
from projections.sheets.holdings import holdings_of
from projections.telling.sums import money
from projections.telling.vocabulary import MARK
from projections.view import View

_DIALS: dict[str, tuple[Figure, ...]] = {
    "stats": (*terms.STATS, "instinct"),
    "saves": (*terms.SAVES, "loyalty"),
}
# The sizes of type in sheet.css, each with the letters that fit on a line and the lines that fit on a page.
_SIZES = {"roomy": (36, 52), "tight": (31, 120), "small": (34, 250)}


class _Page(NamedTuple):
    name: str
    about: list[str]
    dials: dict[str, list[tuple[str, int]]]
    # Each gauge's field, its value, and the text for its limit.
    gauges: list[tuple[str, int, str]]
    lists: dict[str, list[str]]
    size: str


def sheet_page(view: View, who: str, lang: str | None = None) -> str:
    """One self-contained HTML file, with a printed page for each character that `who` names."""
    wording = Wording(view, terms.pick("language", lang) if lang else view.lang)
    style = asset("sheet.css")
    return template("sheet.html").render(
        lang=wording.lang,
        pages=[_page(wording, sheet) for sheet in view.parties(who)],
        as_of=wording.say("sheet.as_of", campaign=wording.now.campaign.state["name"], entry=view.at),
        say=wording.say,
        term=wording.words.term,
        policy=Markup(f"default-src 'none'; style-src {allowed(style)}; img-src data:"),
        style=Markup(style),
    )


def _page(wording: Wording, party: Party) -> _Page:
    term = wording.words.term
    facts = [term("status", party["status"])] if party["status"] != "active" else []
    figures: dict[str, list[tuple[str, int | None]]]
    gauges: list[tuple[str, int, str]]
    if party["kind"] == "ship":
        facts.insert(0, wording.say("sheet.ship", number=CLASSES[party["class"]]))
        figures = {
            "stats": [(field, party[field]) for field in ("thrusters", "battle", "systems", "bankruptcy")]
        }
        gauges = [("hull", party["hull"], f"/{party['max_hull']}")]
        gauges += [(field, party[field], "") for field in ("megadamage", "fuel", "cores")]
        own = [(term("field", "damage"), [party["damage"]] if party["damage"] else [])]
    elif party["kind"] == "stash":
        facts, figures, gauges, own = [wording.words.say("stash")], {}, [], []
    else:
        facts = [fact for fact in (about(wording, party), *facts, party["place"]) if fact]
        figures = {key: [(field, party[field]) for field in fields] for key, fields in _DIALS.items()}
        limits: dict[Figure, str] = {
            "health": f"/{party['max_health']}",
            "wounds": f"/{party['max_wounds']}",
            "stress": f" {wording.say('page.minimum')} {party['min_stress']}",
        }
        gauges = [
            (field, value, limit) for field, limit in limits.items() if (value := party[field]) is not None
        ]
        own = list(_lists(wording, party))
    dials = {
        key: [(field, value) for field, value in some if value is not None] for key, some in figures.items()
    }
    lists = {title: items for title, items in (*own, *_shared_lists(wording, party)) if items}
    size = next((size for size, (width, most) in _SIZES.items() if _lines(lists, width) <= most), "tiny")
    return _Page(wording.name(party["id"]), facts, dials, gauges, lists, size)


def _lines(lists: dict[str, list[str]], width: int) -> int:
    return sum(2 + sum(1 + len(item) // width for item in items) for items in lists.values())


def _shared_lists(wording: Wording, party: Party) -> Iterator[tuple[str, list[str]]]:
    words = wording.words
    for name, lines in holdings_of(words, party, wording.now).items():
        yield words.term("field", name), list(filter(None, lines))
    held = [
        with_time_left(wording, words.condition(c), c, wording.now) for _, c in in_order(party["conditions"])
    ]
    yield words.term("field", "conditions"), held


def _lists(wording: Wording, sheet: Sheet) -> Iterator[tuple[str, list[str]]]:
    words, term = wording.words, wording.words.term
    armor = [
        sheet["armor"] and term("armor", sheet["armor"]),
        (sheet["ap"] or sheet["max_ap"]) and f"{term('field', 'ap')} {sheet['ap']}/{sheet['max_ap']}",
        sheet["dr"] and words.say("dr", dr=sheet["dr"]),
    ]
    worn = ", ".join(fact for fact in armor if isinstance(fact, str))
    yield term("field", "skills"), skills_of(wording, sheet)
    yield term("field", "weapons"), [_weapon(wording, *item) for item in sorted(sheet["weapons"].items())]
    yield term("field", "armor"), [worn] if worn else []
    yield wording.say("sheet.abilities"), sheet.get("abilities", [])
    yield term("field", "bleeding"), [str(sheet["bleeding"])] if sheet["bleeding"] else []
    yield (
        term("field", "training"),
        [term("skill", sheet["training"]["skill"])] if "training" in sheet else [],
    )
    yield term("field", "wages"), [money(words, sheet["wages"])] if "wages" in sheet else []
    yield term("field", "owed"), [words.owes(owed["step"]) for _, owed in in_order(sheet["owed"])]
    for field in (*TEXTS, "high_score"):
        yield term("field", field), [str(value)] if (value := sheet.get(field)) else []


def skills_of(wording: Wording, sheet: Sheet) -> list[str]:
    term = wording.words.term
    return [f"{term('skill', id)} ({term('tier', tier)})" for id, tier in sorted(sheet["skills"].items())]


def with_time_left(wording: Wording, name: str, condition: Condition, world: World) -> str:
    left = time_left(condition, world)
    if left is None:
        return name
    return wording.say("page.time_left", condition=name, length=wording.words.span(left, condition["unit"]))


def _weapon(wording: Wording, id: str, weapon: Weapon) -> str:
    words = wording.words
    types = ("/" if weapon.get("either") else " + ").join(words.term("wound", t) for t in weapon["types"])
    facts = [
        words.damage(weapon),
        weapon.get("anti_armor") and words.say("anti_armor"),
        weapon["range"] and words.term("range", weapon["range"]),
        f"{types} {MARK[weapon['wound_mode']]}" if weapon["wound_mode"] else types,
        weapon["max_shots"] and wording.say("sheet.shots", **weapon),
    ]
    return f"{words.term('weapon', id)}: {', '.join(f for f in facts if f and isinstance(f, str))}"
