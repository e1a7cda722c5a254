"""Learning a skill."""

from __future__ import annotations

from ledger.deciding.characters import skill_and_tier
from ledger.deciding.hazards import is_in_cryosleep
from ledger.deciding.money import move_credits
from ledger.deciding.overruling import overrule
from ledger.deciding.turn import Turn, decides
from ledger.domain import names
from ledger.domain.character import Sheet, Training
from ledger.domain.commands.downtime import Train
from ledger.domain.events.characters import SkillChanged
from ledger.domain.events.downtime import TrainingChanged
from ledger.errors import Refused
from ledger.rules import skills
from ledger.rules.dice import YEAR, parse_wait
from ledger.words import Term, comparable


def _set(turn: Turn, sheet: Sheet, training: Training | None, cause: str) -> None:
    turn.emit(sheet, TrainingChanged, before=sheet.get("training"), after=training, cause=cause)


@decides(Train)
def _train(turn: Turn, command: Train) -> None:
    payer = None if command.from_ is None else turn.one_party(command.from_, in_play=False)
    sheets = turn.group(command.who)
    if comparable(command.skill) in names.NOBODY:
        for sheet in sheets:
            if "training" not in sheet:
                raise Refused("not_training", name=sheet["name"])
            _set(turn, sheet, None, "stopped")
        return
    skill, tier = skill_and_tier(turn, command.skill)
    course, training = turn.rules["courses"][tier], Training(skill=skill, tier=tier)
    if command.for_ is not None:
        training["until"] = turn.world.clock + parse_wait(command.for_)
    elif turn.rules["rapid_skills"]:
        training["sessions"] = course["sessions"]
    else:
        training["until"] = turn.world.clock + course["years"] * YEAR // (2 if command.full_time else 1)
    for sheet in sheets:
        _check_ready(turn, sheet, training, command.reason)
        if not command.free:
            move_credits(turn, payer or sheet, None, course["price"], "training", skill, command.reason)
        _set(turn, sheet, training, "begun")
        if training.get("until") == turn.world.clock and turn.mended("timely_endings"):
            _finish(turn, sheet, training)


def _check_ready(turn: Turn, sheet: Sheet, training: Training, reason: str | None) -> None:
    skill = training["skill"]
    if sheet["skills"].get(skill) == training["tier"]:
        raise Refused("already_skilled", name=sheet["name"], skill=Term("skill", skill))
    if skills.lacks_prerequisite(skill, sheet["skills"]):
        needs = [Term("skill", need) for need in skills.PREREQUISITES[skill]]
        unready = Refused("untrained", name=sheet["name"], skill=Term("skill", skill), needs=needs)
        overrule(turn, sheet, "prerequisite", reason, unready)
    if "training" in sheet:
        busy = Refused(
            "already_training", name=sheet["name"], skill=Term("skill", sheet["training"]["skill"])
        )
        overrule(turn, sheet, "training", reason, busy)


def _finish(turn: Turn, sheet: Sheet, training: Training) -> None:
    _set(turn, sheet, None, "finished")
    turn.put(sheet, SkillChanged, training["skill"], training["tier"], "training")


def study_for(turn: Turn, sheet: Sheet, waited: int) -> None:
    training = sheet.get("training")
    if training is None or "until" not in training:
        return
    if is_in_cryosleep(sheet):
        _set(turn, sheet, {**training, "until": training["until"] + waited}, "cryosleep")
    elif training["until"] <= turn.world.clock:
        _finish(turn, sheet, training)


def study_for_a_session(turn: Turn, sheet: Sheet) -> None:
    training = sheet.get("training")
    if training is None or "sessions" not in training or is_in_cryosleep(sheet):
        return
    if training["sessions"] > 1:
        _set(turn, sheet, {**training, "sessions": training["sessions"] - 1}, "session")
    else:
        _finish(turn, sheet, training)
