"""Sheets, the crew and house rules on the screen."""

from collections.abc import Sequence

from cli.terminal.context import Context
from ledger.engine.world import World
from ledger.game.campaign.rules.options import OPTIONS, HouseRules, book_value
from ledger.game.core.model.character import TEXTS, Condition, Sheet, in_order
from ledger.game.core.model.holdings import Holdings
from ledger.game.core.rules.terms import SAVES, STATS, Rollable
from ledger.game.ships.model import Party, ShipSheet
from ledger.words import say
from projections.sheets.as_json import time_left
from projections.sheets.rows import Row
from projections.telling.house_rules import rule_name
from projections.telling.vocabulary import Vocabulary

_FIGURES: tuple[Sequence[Rollable], ...] = ((*STATS, "instinct"), (*SAVES, "loyalty"))
# Pronouns are shown in the heading instead.
_TEXTS = [text for text in TEXTS if text != "pronouns"]


def _is_new(rule: str) -> bool:
    return book_value(rule) is None and not rule.startswith("wording.")


def house_rules(ctx: Context, words: Vocabulary, house: HouseRules) -> list[str]:
    return [
        ctx.say("rule_differs", name=name, value=words.rule(name, value), book=words.rule(name, None))
        if name in OPTIONS
        else ctx.say("rule_added" if _is_new(name) else "rule_replaced", name=rule_name(words, name))
        for name, value in sorted(house.items())
    ]


def _of(now: int | None, most: int | None) -> str:
    return "-" if now is None else f"{now}/{most}"


def crew_cells(words: Vocabulary, rows: Sequence[Row]) -> list[list[str]]:
    paid = any(row.credits for row in rows)
    heading = [
        words.term("field", field) for field in ("name", "stress", "health", "wounds", *["credits"] * paid)
    ]
    cells = [[*heading, say(words.lang, "cli.armor_heading"), words.term("field", "conditions")]]
    for row in rows:
        name = f"{row.name} {words.say('secret')}" if row.hidden else row.name
        stress = "-" if row.stress is None else str(row.stress)
        figures = [
            stress,
            _of(*row.health),
            _of(*row.wounds),
            *[row.credits or "-"] * paid,
            _of(row.ap, row.dr),
        ]
        cells.append([name, *(figures if row.ap is not None else [""] * len(figures)), ", ".join(row.notes)])
    return cells


def vitals(ctx: Context, words: Vocabulary, sheet: Sheet) -> list[str]:
    stress = ctx.say("minimum", stress=sheet["stress"], minimum=sheet["min_stress"])
    figures = {
        "stress": "-" if sheet["stress"] is None else stress,
        "health": _of(sheet["health"], sheet["max_health"]),
        "wounds": _of(sheet["wounds"], sheet["max_wounds"]),
    }
    return [f"{words.term('field', field)} {text}" for field, text in figures.items() if text != "-"]


def print_sheet(ctx: Context, words: Vocabulary, sheet: Sheet, world: World, lead: str = "") -> None:
    from projections.subjects.core.character import weapon_text

    about = [
        sheet["name"],
        sheet.get("pronouns"),
        words.role(sheet),
        words.term("status", sheet["status"]),
        sheet["player"] and ctx.say("played_by", player=sheet["player"]),
        sheet["place"] and f"@ {sheet['place']}",
        *_secrecy(ctx, words, sheet, world),
    ]
    ctx.out.line(" · ".join(fact for fact in about if fact), "title", lead=lead)
    lead += "  "
    for fields in _FIGURES:
        if figures := [_figure(words, sheet, field) for field in fields if sheet[field] is not None]:
            ctx.out.line("   ".join(figures), lead=lead)
    bleeding = [f"{words.term('field', 'bleeding')} {sheet['bleeding']}"] if sheet["bleeding"] else []
    ctx.out.line("   ".join(vitals(ctx, words, sheet) + bleeding), lead=lead)
    armor = [
        sheet["armor"] and words.term("armor", sheet["armor"]),
        (sheet["ap"] or sheet["max_ap"]) and words.say("ap", ap=sheet["ap"]),
        sheet["max_ap"] and not sheet["ap"] and ctx.say("destroyed"),
        sheet["dr"] and words.say("dr", dr=sheet["dr"]),
        sheet.get("invulnerable") and words.term("field", "invulnerable"),
    ]
    skills = [
        f"{words.term('skill', id)} ({words.term('tier', tier)})"
        for id, tier in sorted(sheet["skills"].items())
    ]
    sections = {
        "armor": [", ".join(fact for fact in armor if fact)],
        "skills": [", ".join(skills)],
        "weapons": [weapon_text(words, *item) for item in sorted(sheet["weapons"].items())],
        "conditions": [
            _condition(ctx, words, condition, world) for _, condition in in_order(sheet["conditions"])
        ],
    }
    later: dict[str, list[str]] = {
        **holdings(words, sheet, world),
        "abilities": sheet.get("abilities", []),
        **_engagements(words, sheet),
        **{str(field): [sheet.get(field, "")] for field in _TEXTS},
        "high_score": [str(sheet["high_score"])] if sheet.get("high_score") else [],
    }
    sections.update({field: lines for field, lines in later.items() if any(lines)})
    ctx.out.labelled({words.term("field", field): lines for field, lines in sections.items()}, lead)


def print_ship(ctx: Context, words: Vocabulary, ship: ShipSheet, world: World, lead: str = "") -> None:
    from projections.subjects.ships import ship_class, ship_figures

    status = ship["status"] != "active" and words.term("status", ship["status"])
    about = [ship["name"], ship_class(words, ship), status, *_secrecy(ctx, words, ship, world)]
    ctx.out.line(" · ".join(fact for fact in about if fact), "title", lead=lead)
    for figures in ship_figures(words, ship):
        ctx.out.line("   ".join(figures), lead=f"{lead}  ")
    conditions = [_condition(ctx, words, c, world, of_ship=True) for _, c in in_order(ship["conditions"])]
    sections = {
        ctx.say("aboard"): [", ".join(sheet["name"] for sheet in world.aboard(ship))],
        words.term("field", "conditions"): conditions,
        **{
            ctx.say("cargo") if f == "items" else words.term("field", f): lines
            for f, lines in holdings(words, ship, world).items()
        },
    }
    ctx.out.labelled(sections, f"{lead}  ")


def print_party(ctx: Context, words: Vocabulary, party: Party, world: World, lead: str = "") -> None:
    if party["kind"] == "ship":
        print_ship(ctx, words, party, world, lead)
    elif party["kind"] == "stash":
        ctx.out.line(f"{party['name']} · {words.say('stash')}", "title", lead=lead)
        held = holdings(words, party, world) or {"items": []}
        ctx.out.labelled({words.term("field", field): lines for field, lines in held.items()}, f"{lead}  ")
    else:
        print_sheet(ctx, words, party, world, lead)


def _secrecy(ctx: Context, words: Vocabulary, party: Party, world: World) -> list[str]:
    if not party["hidden"]:
        return []
    label = world.any_label_of(party["id"])
    key = "tell.label_waits" if "label" in party else "known_as"
    return [words.say("secret"), *([ctx.say(key, label=label)] if label else [])]


def _engagements(words: Vocabulary, sheet: Sheet) -> dict[str, list[str]]:
    if "training" not in sheet and "contract" not in sheet:
        return {}
    from projections.subjects.downtime import engagements_of

    return engagements_of(words, sheet)


def holdings(words: Vocabulary, party: Party, world: World) -> dict[str, list[str]]:
    if Holdings.__annotations__.keys().isdisjoint(party) and "debt_stress" not in party:
        return {}
    from projections.sheets.holdings import holdings_of

    return holdings_of(words, party, world)


def _figure(words: Vocabulary, sheet: Sheet, field: Rollable) -> str:
    whole = sheet.get("undamaged", {}).get(field)
    figure = words.say("lowered", now=sheet[field], whole=whole) if whole else sheet[field]
    return f"{words.term('field', field)} {figure}"


def _condition(
    ctx: Context, words: Vocabulary, condition: Condition, world: World, of_ship: bool = False
) -> str:
    text = words.condition(condition, of_ship)
    if "unit" not in condition:
        return text
    left = time_left(condition, world)
    if left is None:
        return f"{text} · {ctx.say('time_owed')}"
    return f"{text} · {ctx.say('time_left', length=words.span(max(0, left), condition['unit']))}"
