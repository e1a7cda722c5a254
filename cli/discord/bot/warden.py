"""`/w`: the Warden's lines. Every answer is for the Warden alone."""

from collections.abc import Sequence
from contextlib import nullcontext

from cli.discord.bot.answers import Answer, fenced, plain
from cli.discord.bot.table import Visit
from cli.language.choices import Unsure
from cli.language.effects import effect_of
from cli.language.lines import split
from cli.language.parser import Call, parse
from cli.language.reader import read
from cli.language.requests import Lookup, Request, WriteRecap
from cli.language.signatures import STANDALONE
from ledger import NeedsAccept, Refused
from ledger.engine.command import Command
from ledger.engine.stored_command import StoredCommand
from ledger.game.secrets.giveaways import WouldTell, only_for_the_warden
from ledger.game.story.notes import Note, Say
from ledger.history.caches import key_name
from ledger.messages import Message
from ledger.words import Cited
from projections.recap import Recap
from projections.view import View

# One command, in a form that a button can store: its words, or the command itself.
Step = Sequence[str] | StoredCommand
# Besides recording and looking things up, these work from Discord. Any other command is refused.
_ALSO_ALLOWED = ("help", "preview", "audit", "verify", "replay", "seats")
# The options that name a file or wait for a key.
_NEED_A_TERMINAL = {"output", "extends", "step"}


class _Question(Exception):
    """A question to answer before recording. `choices` maps each label's catalogue key to its command."""

    def __init__(self, why: Message, choices: dict[str, Command | None]) -> None:
        self.why, self.choices = why, choices


def run_line(visit: Visit) -> Answer:
    key = f"discord-{visit.ask.id}"
    with visit.ledger.reading():
        _check_unused(visit, key)
        view = View(visit.ledger)
        reading = read(view, split(visit.ask.text, numbered=True) or ["help"])
        if isinstance(reading.refusal, Unsure):
            return _offer_readings(visit, view, reading.refusal)
    if reading.refusal:
        raise reading.refusal
    return _run(visit, reading.choices[0].words, key)


def choose(visit: Visit) -> Answer:
    key, steps = visit.taken_offer()
    with visit.ledger.reading():
        _check_unused(visit, key)
    return _run(visit, steps, key)


def _check_unused(visit: Visit, key: str) -> None:
    for number in View(visit.ledger).history.indexed("key", key_name(f"{key}-0")):
        raise Refused("bot.already", entry=number)


def _offer_readings(visit: Visit, view: View, unsure: Unsure) -> Answer:
    lines, choices = [unsure.why.text(visit.lang)], []
    for number, choice in enumerate(unsure.choices, 1):
        label = f"{number} · {'; '.join(choice.lines(visit.lang))}"
        lines.append(f"{label}\n{effect_of(view, choice, visit.lang, secrets=True).told(visit.lang)}")
        choices.append((label, choice.words))
    return visit.offer("choose", plain(*lines), choices)


def _call(step: Step) -> Call:
    if not isinstance(step, Sequence):
        return Call(step["do"], Command.from_data(step))
    # `parse` is given no way to read files, so it refuses `rules load`, even inside an `amend`.
    call = parse(step)
    if call.campaign is not None:
        raise Refused("bot.not_from_discord", command=Cited("--campaign"))
    if call.value is not None and (call.name in STANDALONE or _needs_a_terminal(call)):
        raise Refused("bot.not_from_discord", command=Cited(call.name))
    return call


def _needs_a_terminal(call: Call) -> bool:
    if not isinstance(call.value, Request):
        return False
    given = vars(call.value)
    is_allowed = isinstance(call.value, Lookup) or call.name.partition(" ")[0] in _ALSO_ALLOWED
    is_file = given.keys() & _NEED_A_TERMINAL or given.get("format", "").lower() in ("html", "obsidian")
    return bool(is_file) or not is_allowed


def _run(visit: Visit, steps: Sequence[Step], key: str) -> Answer:
    """Carry out all the steps or none."""
    calls = [_call(step) for step in steps]
    printed: list[str] = []
    pages = plain(*dict.fromkeys(trouble.text(visit.lang) for trouble in [*visit.table.troubles.values()]))
    index = 0
    try:
        with visit.ledger.transaction() if len(calls) > 1 else nullcontext():
            for index, call in enumerate(calls):
                if isinstance(call.value, WriteRecap):
                    pages += _recap(visit, call.value)
                else:
                    _carry_out(visit, call, f"{key}-{index}", printed)
    except _Question as question:
        choices = [
            (visit.say(label), [*steps[:index], command.to_data(), *steps[index + 1 :]])
            for label, command in question.choices.items()
            if command
        ]
        # With several steps, the transaction was rolled back, so what they printed is no longer true.
        preview = fenced("".join(printed)) if len(calls) == 1 else []
        return visit.offer("choose", [*pages, *preview, *plain(question.why.text(visit.lang))], choices)
    return Answer(pages + fenced("".join(printed)))


def _carry_out(visit: Visit, call: Call, key: str, printed: list[str]) -> None:
    """Run one call. Raise `_Question` where the prompt would ask the Warden something."""
    console, command = visit.table.console, call.value
    if not isinstance(command, Command):
        console.run(visit.ledger, visit.lang, call, printed.append)
        return
    if isinstance(command, Note) and not (call.dry_run or command.keep or command.public):
        trial = visit.ledger.record(command.replace(public=True), dry_run=True)
        if not (trial.repeated or trial.entry.secret):
            aloud = Say(command.text).replace(**vars(command))
            raise _Question(
                Message("bot.who_reads"), {"only_me": only_for_the_warden(command), "to_table": aloud}
            )
    try:
        keyed = call._replace(value=command.replace(key=command.key or key))
        console.run(visit.ledger, visit.lang, keyed, printed.append)
    except WouldTell as doubt:
        quiet = doubt.quiet and doubt.quiet.replace(key=command.key)
        raise _Question(doubt.why, {"only_me": quiet, "to_table": command.replace(public=True)}) from None
    except NeedsAccept:
        raise _Question(Message("bot.needs_accept"), {"accept": command.replace(accept=True)}) from None


def _recap(visit: Visit, request: WriteRecap) -> list[str]:
    """Build the recap's messages here, because the command itself writes to standard output or a file."""
    recap = Recap(
        visit.ledger,
        session=request.session,
        who=request.who,
        full=request.full,
        warden=request.warden,
        lang=visit.lang,
        recent=request.brief,
    )
    return recap.discord(brief=request.brief)
