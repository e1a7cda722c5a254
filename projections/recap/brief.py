"""The "previously on" that is read aloud before a game session: at most eight lines, with no dice."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ledger.engine.world import World
from ledger.game.core.model.character import OUT_OF_PLAY, Sheet, in_order
from ledger.game.ships.model import Party, ShipSheet
from ledger.game.ships.rules import AFTER_BANKRUPTCY
from ledger.game.threads.model import Thread
from projections.grammar import capitalised
from projections.recap.model import Chapter, Moment, RecapContent
from projections.recap.story.clauses import GRAVE, KINDS
from projections.recap.story.endings import debts_of
from projections.recap.wording import Wording
from projections.view import View

_LINES = 8
_WORST = 2
# The most entries to read. It matters only to a table that does not mark its game sessions.
_MOST_READ = 800
_LONGEST_NOTE = 240
# The Stress that is worth a mention.
_STRAINED = 5
# The most items in a list, such as the dead or what is owed. Everyone who is hurt is always named.
_MOST_LISTED = 4


def brief_lines(content: RecapContent, wording: Wording, world: World) -> list[str]:
    """The brief's lines: the last game session played, and how things stand at the end of the recap."""
    say = wording.say
    crew = [sheet for arc in content.ending.arcs if (sheet := world.find(arc.id))]
    living = [sheet for sheet in crew if sheet["status"] not in OUT_OF_PLAY]
    moments = [moment for chapter in _latest(content.chapters) for moment in _moments(chapter)]
    worst = _worst(wording, moments) or _last_harm(wording, moments, crew)
    died = {id for m in moments if m not in worst for id, kind in m.turns.items() if kind == "death"}
    dead = [wording.name(s["id"]) for s in crew if s["status"] == "dead" and s["id"] in died]
    ships = world.ships()
    hurt = [say("subject", name=wording.name(s["id"]), does=h) for s in living if (h := _hurt(wording, s))]
    # If the crew is aboard any ship, report damage only for that one.
    ours = [ship for ship in ships if any(sheet["place"] == ship["name"] for sheet in living)] or ships
    damage = [say("subject", name=wording.name(s["id"]), does=d) for s in ours if (d := _damage(wording, s))]
    state = [f"{'; '.join(hurt)}." if hurt else say("brief.unhurt")] * bool(living) + [
        f"{d}." for d in damage
    ]
    title = say("brief.title", title=content.campaign)
    day = say("brief.day", day=world.day) if world.day > 1 else None
    opening = [
        f"{title} {say('warden')}" if content.warden else title,
        " ".join(filter(None, (day, _places(wording, living)))),
    ]
    closing = [
        say("brief.dead", len(dead) > 1, names=_some(wording, dead)) if dead else None,
        " ".join(map(capitalised, state)),
        _stress(wording, living),
        " ".join(filter(None, (_owed(wording, living), _debts(wording, [*living, *ships])))),
    ]
    closing = [line for line in closing if line]
    if threads := _threads(wording, world):
        is_full = len([line for line in (*opening, *worst, *closing) if line]) >= _LINES
        closing.append(f"{closing.pop()} {threads}" if is_full else threads)
    if len([line for line in (*opening, *worst, *closing) if line]) < _LINES:
        worst += _last_note(moments)
    story = [
        f"{say('secret')} " * moment.secret + (moment.text or say("quoted", text=moment.quotes[0]))
        for moment in sorted(worst, key=lambda moment: moment.entries[-1])
    ]
    told = [capitalised(line) for line in (*opening, *story, *closing) if line]
    return told if told[1:] else [*told, say("empty")]


def _threads(wording: Wording, world: World) -> str | None:
    """The open threads, newest first because a long list is cut short."""
    say = wording.say
    told = [
        f"{say('secret')} " * thread["hidden"] + say("quoted", text=text)
        for thread in world.all_of(Thread)
        if (text := wording.history.name_in(world, thread["id"]))
    ]
    return say("brief.threads", threads=_some(wording, told[::-1])) if told else None


def recent_starts(view: View) -> Iterator[int]:
    """Where a brief may start reading: at the latest game session, or at earlier ones if that is empty."""
    latest = view.world.campaign.state["session"]["number"]
    starts = (view.history.session_start(session) for session in range(latest, 0, -1))
    earliest = max(1, view.at - _MOST_READ)
    yield from takewhile(lambda start: start > earliest, starts)
    yield earliest


def has_played(content: RecapContent) -> bool:
    return any(chapter.session and chapter.scenes for chapter in content.chapters)


def _latest(chapters: Sequence[Chapter]) -> Sequence[Chapter]:
    """The chapters from the last game session with any scenes. One just started has nothing to recall."""
    played = [place for place, chapter in enumerate(chapters) if chapter.session and chapter.scenes]
    return chapters[played[-1] :] if played else chapters


def _moments(chapter: Chapter) -> Iterator[Moment]:
    beats = (beat for scene in chapter.scenes for beat in scene.beats)
    return (moment for beat in beats for moment in beat.moments if not moment.recalled)


def _some(wording: Wording, items: list[str]) -> list[str]:
    more = len(items) - _MOST_LISTED
    return items if more < 2 else [*items[:_MOST_LISTED], wording.words.say("more", count=more)]


def _places(wording: Wording, living: Sequence[Sheet]) -> str | None:
    places: dict[str, list[str]] = {}
    for sheet in living:
        if sheet["place"]:
            key = "brief.aboard" if wording.ship_named(sheet["place"]) else "brief.at"
            place = wording.say(key, place=wording.with_article(sheet["place"]))
            places.setdefault(place, []).append(wording.name(sheet["id"]))
    if len(living) > 1 and [len(names) for names in places.values()] == [len(living)]:
        return wording.say("brief.together", place=next(iter(places)))
    told = [wording.say("brief.place", len(names) > 1, names=names, place=p) for p, names in places.items()]
    return capitalised(f"{'; '.join(told)}.") if told else None


def _worst(wording: Wording, moments: Sequence[Moment]) -> list[Moment]:
    """The worst things that happened to the crew, in the order in which they happened."""
    ranked = [
        (KINDS.index(kind), place)
        for place, moment in enumerate(moments)
        for id, kind in moment.turns.items()
        if wording.is_crew(id) and kind in ("blunder", *GRAVE)
    ]
    places = list(dict.fromkeys(place for _, place in sorted(ranked, reverse=True)))
    return [moments[place] for place in sorted(places[:_WORST])]


def _last_harm(wording: Wording, moments: Sequence[Moment], crew: Sequence[Sheet]) -> list[Moment]:
    """The last damage to the crew or their ship, for a game session in which nothing worse happened."""
    ours = {id for sheet in crew for id in (sheet["id"], wording.ship_named(sheet["place"]))}
    return [moment for moment in moments if not ours.isdisjoint(moment.harmed)][-1:]


def _last_note(moments: Sequence[Moment]) -> list[Moment]:
    """The last public note, if it is a single short line."""
    notes = [moment for moment in moments if moment.quotes and not (moment.text or moment.secret)]
    return [m for m in notes[-1:] if len(m.quotes[0]) <= _LONGEST_NOTE and "\n" not in m.quotes[0]]


def _owed(wording: Wording, living: Sequence[Sheet]) -> str | None:
    owing: dict[str, dict[str, str]] = {}
    for sheet in living:
        for _, owed in in_order(sheet["owed"]):
            owing.setdefault(wording.words.owes(owed["step"]), {})[sheet["id"]] = wording.name(sheet["id"])
    told = [wording.say("brief.owes", what=what, names=[*names.values()]) for what, names in owing.items()]
    return wording.say("brief.owed", items="; ".join(_some(wording, told))) if told else None


def _debts(wording: Wording, parties: Sequence[Party]) -> str | None:
    told = [
        wording.say("brief.in_debt", name=wording.name(party["id"]), debts=_some(wording, debts))
        for party in parties
        if (debts := debts_of(wording, party))
    ]
    return capitalised(f"{'; '.join(_some(wording, told))}.") if told else None


def _hurt(wording: Wording, sheet: Sheet) -> str:
    say, words = wording.say, wording.words
    held = [c["id"] for _, c in in_order(sheet["conditions"]) if c.get("mode") != "adv"]
    names = (words.term("condition", id) for id in dict.fromkeys(held) if id != sheet["status"])
    conditions = [say("quoted", text=name) for name in names]
    health, most = sheet["health"], sheet["max_health"]
    troubles = [
        sheet["status"] != "active" and say("brief.status", status=words.term("status", sheet["status"])),
        sheet["wounds"] and wording.counted("brief.wounds", sheet["wounds"]),
        sheet["status"] == "active" and health != most and say("brief.health", health=health, most=most),
        sheet["bleeding"] and say("brief.bleeding"),
        conditions and say("brief.conditions", len(conditions) > 1, names=_some(wording, conditions)),
    ]
    return wording.listed([trouble for trouble in troubles if isinstance(trouble, str)])


def _damage(wording: Wording, ship: ShipSheet) -> str:
    held = (c["id"] for _, c in in_order(ship["conditions"]) if c["id"] not in AFTER_BANKRUPTCY.values())
    faults = dict.fromkeys(wording.words.term("condition", id) for id in held)
    facts = ", ".join([f"{wording.words.term('field', 'megadamage')} {ship['megadamage']}", *faults])
    return wording.say("brief.megadamage", facts=facts) if ship["megadamage"] else ""


def _stress(wording: Wording, living: Sequence[Sheet]) -> str | None:
    strained = [sheet for sheet in living if (sheet["stress"] or 0) >= _STRAINED]
    most = max((sheet["stress"] or 0 for sheet in strained), default=0)
    names = [wording.name(sheet["id"]) for sheet in strained if sheet["stress"] == most]
    return wording.say("brief.stress", len(names) > 1, names=names, stress=most) if names else None
