"""Time passing, and getting better."""

from __future__ import annotations

from ledger import limits
from ledger.deciding.checks import amount_of, check_step
from ledger.deciding.effects import effects_of, end_condition, follow_status
from ledger.deciding.panic import shift_stress, stressable
from ledger.deciding.turn import Step, Task, Turn, decides, given, step
from ledger.domain.aggregates import OUT_OF_PLAY, Sheet, in_order
from ledger.domain.commands import Heal, Recover, Rest, Round, ShoreLeave, Stabilize, Stimpak, Wait
from ledger.errors import Refused, excerpt
from ledger.rules.checks import SUCCESSES, relief
from ledger.rules.dice import ROUND_SECONDS, parse_amount, parse_wait
from ledger.rules.tables import COUNTDOWNS, PORTS, STIMPAK
from ledger.rules.terms import SAVES


def _in_play(turn: Turn) -> list[Sheet]:
    return [sheet for sheet in turn.world.sheets() if sheet["status"] not in OUT_OF_PLAY]


def _dangers(sheet: Sheet) -> list[str]:
    """The keys of the Conditions that only rounds advance: burning and the countdowns to death."""
    conditions = in_order(sheet["conditions"])
    return [key for key, c in conditions if "damage" in c or c["id"] in COUNTDOWNS]


@decides(Round)
def _round(turn: Turn, command: Round) -> None:
    if not 1 <= command.count <= limits.ROUNDS:
        raise Refused("out_of_bounds", field="COUNT", value=command.count, low=1, high=limits.ROUNDS)
    for _ in range(command.count):
        turn.change_campaign("round.passed", turn.world.campaign.state["round"] + 1)
        for sheet in _in_play(turn):
            if sheet["bleeding"] or sheet["conditions"]:
                turn.run([(sheet, {"do": "round"})])


@step("round")
def _suffer_round(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    steps: list[Step] = []
    if sheet["bleeding"]:
        steps.append(
            {
                "do": "hit",
                "amount": sheet["bleeding"],
                "type": "bleeding",
                "direct": True,
                "cause": "bleeding",
            }
        )
    for _, condition in in_order(sheet["conditions"]):
        if "damage" in condition:
            cause = f"condition:{condition['id']}"
            steps.append({"do": "damage", "amount": condition["damage"], "type": "fire", "cause": cause})
    return [(sheet, following) for following in (*steps, {"do": "expire"})]


@decides(Wait)
def _wait(turn: Turn, command: Wait) -> None:
    waited = parse_wait(command.duration)
    turn.change_campaign("time.passed", turn.world.campaign.state["waited"] + waited)
    for sheet in _in_play(turn):
        _skip_rounds(turn, sheet, waited // ROUND_SECONDS)
        turn.run([(sheet, {"do": "expire"})])
        if not sheet["hidden"] and (sheet["bleeding"] or _dangers(sheet)):
            turn.remind(sheet, "unstable")


def _skip_rounds(turn: Turn, sheet: Sheet, rounds: int) -> None:
    """Waiting also wears off a harmless Condition that is timed in rounds."""
    dangers = _dangers(sheet)
    for key, condition in in_order(sheet["conditions"]):
        if rounds and condition.get("unit") == "rounds" and key not in dangers:
            earlier = {
                end: condition[end] - rounds for end in ("since", "until") if condition[end] is not None
            }
            turn.put(sheet, "condition.timed", key, {**condition, **earlier}, cause="waited")


@decides(Stabilize)
def _stabilize(turn: Turn, command: Stabilize) -> None:
    for sheet in turn.group(command.who):
        turn.remind(sheet, "stabilized")
        turn.change(sheet, "sheet.changed", 0, "bleeding", cause="stabilized")
        for key in _dangers(sheet):
            end_condition(turn, sheet, key, "stabilized")
        if sheet["status"] == "dying":
            turn.change(sheet, "status.changed", "unconscious", cause="stabilized")
            follow_status(turn, sheet)


@decides(Heal)
def _heal(turn: Turn, command: Heal) -> None:
    if command.wounds < 0 or (command.amount is None and not command.wounds):
        raise Refused("heal_what")
    sheets = turn.group(command.who)
    if command.amount is not None:
        for sheet in sheets:
            if sheet["health"] is None:
                raise Refused("no_health", name=sheet["name"])
        turn.run([(sheet, {"do": "heal", "amount": amount_of(command.amount)}) for sheet in sheets])
    for sheet in sheets if command.wounds else ():
        turn.emit(
            sheet,
            "wound.healed",
            {"before": sheet["wounds"], "after": max(0, sheet["wounds"] - command.wounds)},
        )


@decides(Stimpak)
def _call_stimpak(turn: Turn, command: Stimpak) -> None:
    turn.run_for(command.who, {"do": "stimpak"})


@step("stimpak")
def _stimpak(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    return effects_of(turn, sheet, STIMPAK, "stimpak")


@decides(Rest)
def _call_rest(turn: Turn, command: Rest) -> None:
    sheets = stressable(turn, command.who)
    called = check_step(turn, command, sheets, "save", SAVES[0], {"do": "rest"})
    turn.run([(sheet, called) for sheet in sheets])


@step("rest")
def _rest(turn: Turn, sheet: Sheet, step: Step) -> None:
    shift_stress(turn, sheet, -relief(step["kept"] or 0), "rest")


@decides(Recover)
def _call_recover(turn: Turn, command: Recover) -> None:
    sheets = turn.group(command.who)
    called = check_step(turn, command, sheets, "save", "body", {"do": "recover"})
    turn.run([(sheet, called) for sheet in sheets])


@step("recover")
def _recover(turn: Turn, sheet: Sheet, step: Step) -> list[Task]:
    return [(sheet, {"do": "heal", "amount": str(sheet["max_health"] or 0), "cause": "recover"})]


@decides(ShoreLeave)
def _call_shore_leave(turn: Turn, command: ShoreLeave) -> None:
    port = command.port.strip().upper()
    if port not in PORTS:
        raise Refused("unknown_port", text=excerpt(command.port), options=list(PORTS))
    if command.into is not None:
        _shares(turn, command.into)
    sheets = stressable(turn, command.who)
    then = {"do": "shore_leave", "port": port, **given(choice=command.into)}
    called = check_step(turn, command, sheets, "save", "sanity", then)
    turn.run([(sheet, called) for sheet in sheets])


@step("shore_leave")
def _shore_leave(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    spare = sheet["stress"] - sheet["min_stress"]
    if step["outcome"] not in SUCCESSES:
        if step["outcome"] == "failure":
            shift_stress(turn, sheet, 1 - spare, "shore_leave")
        return None
    shift_stress(turn, sheet, -spare, "shore_leave")
    amount = PORTS[step["port"]] or str(spare)
    if step["outcome"] == "critical_success":
        amount = str(parse_amount(amount).most)
    convert = {"do": "convert", "amount": amount, "spare": spare, "cause": "shore_leave"}
    return [(sheet, {**convert, **given(choice=step.get("choice"))})]


@step("convert")
def _convert(turn: Turn, sheet: Sheet, step: Step) -> list[Task] | None:
    # With nothing to convert, the port's dice are read if they came, but never owed.
    if not step["spare"] and not turn.dice.more():
        return None
    amount = turn.amount(sheet, step, "conversion")
    if amount is None:
        return None
    return [
        (sheet, {"do": "improve", "points": min(amount, step["spare"]), **given(choice=step.get("choice"))})
    ]


@step("improve")
def _improve(turn: Turn, sheet: Sheet, step: Step) -> None:
    points = step["points"]
    for save, share in _shares(turn, step["choice"]) if "choice" in step else ():
        share = points if share is None else min(share, points)
        turn.change(sheet, "sheet.changed", sheet[save] + share, save, cause="shore_leave")
        points -= share
    if points:
        turn.owe(sheet, "choice", {"do": "improve", "points": points})


def _shares(turn: Turn, typed: str) -> list[tuple[str, int | None]]:
    """`fear:2,body`: two points to Fear, and the rest to Body."""
    shares = []
    for part in typed.replace("=", ":").split(","):
        save, colon, points = (word.strip() for word in part.partition(":"))
        if colon and not (points.isascii() and points.isdigit() and len(points) < 4):
            raise Refused("bad_shares", text=excerpt(typed))
        shares.append((turn.term("field", save, SAVES), int(points) if colon else None))
    return shares
