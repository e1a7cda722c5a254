"""`stats` and `odds`: how the dice have fallen, and how they may."""

from collections.abc import Sequence

from cli.language.requests import ShowOdds, ShowStats
from cli.terminal.context import Context
from ledger.engine.streams import SHIP, stream_named
from ledger.words import Term, catalogue
from projections.statistics.chances import odds
from projections.statistics.json_types import (
    CharacterInSession,
    CharacterStats,
    DieStats,
    OddsJson,
    Ranked,
    SessionStats,
    StressTrail,
)
from projections.statistics.totals import stats
from projections.telling.vocabulary import MARK, Vocabulary

_LABELS = ("rolls", "criticals", "panic", "stress", "damage")
_BARS = "▁▂▃▄▅▆▇█"


def _decimal(ctx: Context, value: float, places: int) -> str:
    return f"{value:.{places}f}".replace(".", ctx.say("stats.point"))


def _percent(ctx: Context, chance: float) -> str:
    # Rounding must not make the unlikely impossible, or the likely certain.
    places = 2 if chance in (0, 1) or 0.0001 <= chance <= 0.9999 else 6
    number = _decimal(ctx, 100 * chance, places).rstrip("0").rstrip(".,")
    return ctx.say("stats.percent", number=number)


def sparkline(points: Sequence[int], top: int) -> str:
    return "".join(_BARS[max(0, point) * (len(_BARS) - 1) // top] for point in points)


def show_stats(ctx: Context, request: ShowStats) -> None:
    view = ctx.view_for(request)
    with ctx.progress(view.at) as progress:
        found = stats(view, request.who, request.session, progress)
    if ctx.json:
        ctx.out.json(found)
        return
    characters = found["characters"]
    if not characters:
        ctx.out.line(ctx.say("no_crew" if request.session is None else "stats.quiet_session"))
    peaks = [character["stress"]["peak"] for character in characters if character["stress"]]
    top = max([view.world.rules["max_stress"], *peaks])
    for character in characters:
        _print_character(ctx, character, top)
        ctx.out.line()
    if len(found["ranking"]) > 1:
        _print_ranking(ctx, found["ranking"])
    if request.session is None and any(row["session"] for row in found["sessions"]):
        # Show Stress by session only for a single character.
        if len(characters) == 1:
            _print_sessions(ctx, [(row, row["stress"]) for row in characters[0]["sessions"]], top)
        else:
            _print_sessions(ctx, [(row, None) for row in found["sessions"]], top)
        ctx.out.line()
    if characters or found["dice"]:
        _print_dice(ctx, found["dice"])


def _print_character(ctx: Context, figures: CharacterStats, top: int) -> None:
    def say(key: str, **more: object) -> str:
        return ctx.say(f"stats.{key}", **{**figures, **more})

    rows = [("rolls", say("no_rolls"))]
    if figures["rolls"]:
        expected = _decimal(ctx, figures["expected_successes"], 1)
        rows = [("rolls", say("rolls", expected=expected)), ("criticals", say("criticals"))]
    if figures["ruled"]:
        rows.append(("", say("ruled")))
    if figures["panic_checks"]:
        rows.append(("panic", say("panic", expected=_decimal(ctx, figures["expected_panics"], 1))))
    if stress := figures["stress"]:
        rows.append(("stress", f"{sparkline(stress['trail'], top)}  {say('stress', **stress)}"))
        known = catalogue(ctx.lang, "stats")
        causes = [f"{known.get(f'cause.{id}', id)} {n:+}" for id, n in figures["stress_by_cause"].items()]
        if figures["stress_overflow"]:
            causes.append(say("overflow"))
        rows += [("", ", ".join(causes))] if causes else []
    if stream_named(figures["id"]).kind == SHIP:
        rows.append(("megadamage", say("megadamage")))
    else:
        rows.append(("damage", say("damage")))
    ctx.out.line(f"{ctx.say('tell.secret')} " * figures["hidden"] + (figures["name"] or ""), "title")
    labels = [ctx.say(f"stats.label.{label}") if label else "" for label, _ in rows]
    # Every character's figures begin in the same column.
    width = max(map(len, (*labels, *(ctx.say(f"stats.label.{label}") for label in _LABELS))))
    for label, (_, text) in zip(labels, rows, strict=True):
        ctx.out.line(text, lead=f"  {label:{width}}  ", lead_tone="detail")
    if figures["secret_events"]:
        ctx.out.line(say("secrets"), "owed", lead="  ")


def _print_ranking(ctx: Context, ranking: Sequence[Ranked]) -> None:
    ctx.out.line(ctx.say("stats.ranking"), "title")
    for place, ranked in enumerate(ranking, 1):
        rolls = ctx.say("stats.rolls", **ranked, expected=_decimal(ctx, ranked["expected_successes"], 1))
        ctx.out.line(f"{ranked['name']}: {rolls}", lead=f"  {place}. ")
    ctx.out.line()


def _print_sessions(
    ctx: Context, sessions: Sequence[tuple[CharacterInSession | SessionStats, StressTrail | None]], top: int
) -> None:
    columns = ("session", "successes", "expected", "criticals", "panics", "damage", "stress")
    rows = [[ctx.say(f"stats.column.{column}") for column in columns]]
    for row, stress in sessions:
        trail = f" {sparkline(stress['trail'], top)}" if stress else ""
        rows.append(
            [
                str(row["session"] or ctx.say("stats.between")),
                f"{row['successes']}/{row['rolls']}",
                _decimal(ctx, row["expected_successes"], 1),
                f"+{row['critical_successes']} -{row['critical_failures']}",
                f"{row['panics']}/{row['panic_checks']}",
                str(row["damage_taken"]),
                f"+{row['stress_gained']} -{row['stress_relieved']}{trail}",
            ]
        )
    ctx.out.table(rows)


def _print_dice(ctx: Context, dice: list[DieStats]) -> None:
    if not dice:
        ctx.out.line(ctx.say("stats.no_dice"))
    source = None
    for die in dice:
        if die["source"] != source:
            source = die["source"]
            ctx.out.line(ctx.say("stats.fairness", source=Term("source", source)), "title")
        p = die["p"] or 0
        chance = f"p = {_decimal(ctx, p, 3)}" if p >= 0.001 else f"p < {_decimal(ctx, 0.001, 3)}"
        text = ctx.say(f"stats.{die['verdict']}", **die, chance=chance)
        ctx.out.line(text, "owed" if die["verdict"] == "uneven" else "", lead=f"  d{die['sides']:<3}  ")


def show_odds(ctx: Context, request: ShowOdds) -> None:
    view = ctx.view_for(request)
    mode = {"adv": request.adv, "dis": request.dis, "straight": request.straight}
    rolls = odds(view, request.who, request.stat, skill=request.skill, mod=request.mod, by=request.by, **mode)
    if ctx.json:
        ctx.out.json(rolls[0] if len(rolls) == 1 else rolls)
        return
    for roll in rolls:
        _print_odds(ctx, view.teller(ctx.lang), roll)


def _print_odds(ctx: Context, words: Vocabulary, roll: OddsJson) -> None:
    chances = {name: _percent(ctx, chance) for name, chance in roll["chances"].items()}
    if roll["kind"] == "panic":
        what = words.say("owes.above", what=words.say("owes.panic"), stress=roll["stress"])
        lines = [ctx.say("stats.odds_panic_check", **chances)]
    else:
        ruling = words.ruling(roll["kind"], roll["stat"], roll["purpose"])
        what = words.say("owes.under", what=ruling, target=roll["target"])
        keys = ("success", "failure", "panic") if "panic" in chances else ("success", "failure")
        lines = [ctx.say(f"stats.odds_{key}", **chances) for key in keys]
    secret = f"{words.say('secret')} " if roll["hidden"] else ""
    ctx.out.line(f"{secret}{roll['character']} · {what} {MARK.get(roll['mode'] or '', '')}".rstrip(), "title")
    for line in lines:
        ctx.out.line(line, lead="  ")
    for note in _notes(ctx, words, roll):
        ctx.out.line(note, "detail", lead="  ")


def _notes(ctx: Context, words: Vocabulary, roll: OddsJson) -> list[str]:
    notes = []
    skill = Term("skill", roll.get("skill", ""))
    if roll.get("bonus"):
        notes.append(ctx.say("stats.odds_bonus", skill=skill, bonus=f"{roll['bonus']:+}"))
    if "no_bonus" in roll:
        notes.append(words.say(f"no_bonus.{roll['no_bonus']}", skill=skill))
    notes += words.advantages(roll)
    if "doomed" in roll:
        notes.append(words.say("doomed"))
    if roll["unrolled"]:
        notes.append(ctx.say("stats.odds_unrolled", condition=Term("condition", roll["unrolled"])))
    if roll["owed_from"]:
        notes.append(ctx.say("stats.odds_owed", entry=roll["owed_from"]))
    return notes
