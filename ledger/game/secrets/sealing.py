"""Sealed commands, which change no sheet until they are revealed, and whispers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ledger.deciding.decide import carry_out
from ledger.deciding.decision import Decision, decides
from ledger.deciding.dice import AnyTerms, BorrowedDice, Dice, Rolled
from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.event import Event, each
from ledger.engine.fields import Actor, Open, Prose, Who
from ledger.engine.secret_options import Sealable
from ledger.engine.stored_command import WordMeanings
from ledger.engine.streams import CAMPAIGN
from ledger.engine.topics import TOPIC_OF
from ledger.errors import Refused
from ledger.game.core.model.character import OUT_OF_PLAY
from ledger.game.core.model.rolls import DiceRolled, Thrown
from ledger.game.core.rules.dice import Die
from ledger.game.gear.model import ItemMoved
from ledger.game.money.model import CreditsMoved
from ledger.game.secrets.model import CommandLapsed, CommandSealed
from ledger.game.story.model import NoteWritten
from ledger.words import comparable


class Whisper(Command, words="whisper", since=3):
    """A secret note that WHO's players may read. A whisper from a player goes to the Warden."""

    who: Actor[Who]
    text: Open[Prose]


@decides(Whisper)
def _whisper(decision: Decision, command: Whisper) -> None:
    if not comparable(command.text):
        raise Refused("empty_note")
    decision.whisper_to(command.who)
    decision.emit(decision.keep_secret(), NoteWritten, text=command.text)


class _Trial(Decision):
    """A sealable command, decided on a copy of the world. Only amounts are rolled: other rolls are owed."""

    def __init__(self, outer: Decision, dice: Dice, read: WordMeanings, must_roll: bool) -> None:
        super().__init__(outer.world.copy(), outer.number, dice, outer.past, read, outer.revision)
        self.rules, self.replay = outer.rules, outer.replay
        self.about, self.missed_errata = outer.about, outer.missed_errata
        self._must_roll = must_roll

    def roll(
        self,
        who: str | None,
        kind: type[Rolled],
        about: AnyTerms,
        shape: Sequence[Die],
        judge: Callable[[Thrown], Rolled],
    ) -> Rolled | None:
        if TOPIC_OF[kind].declaration is not DiceRolled:
            return None
        rolled = super().roll(who, kind, about, shape, judge)
        if rolled is None and self._must_roll:
            raise self.needs_dice()
        return rolled


def _adopt(decision: Decision, events: Iterable[Event]) -> None:
    for event in events:
        decision.append(event.originator_id, event.kind, event.data)


@decides(Sealable)
def _seal(decision: Decision, command: Sealable) -> None:
    trial = _Trial(decision, decision.dice, decision.known, must_roll=not decision.replay)
    carry_out(trial, command)
    decision.read.update(trial.read)
    if trial.events and all(event.hidden for event in trial.events):
        # The command changes only hidden sheets or secret counters, so it can take effect at once.
        _adopt(decision, trial.events)
        return
    stream = decision.keep_secret()
    effects: dict[str | None, list[Event]] = {event.who: [] for event in trial.events}
    for event in trial.events:
        if event.thrown:
            decision.append(stream, DiceRolled, {**event.data, "of": event.who})
        else:
            effects[event.who].append(event)
    for who, events in (effects or {None: []}).items():
        sealed = CommandSealed(events=[event.fact() for event in events])
        decision.append(stream, CommandSealed, {**sealed, "of": who} if who else sealed)


def unseal(decision: Decision, entry: Entry, reason: str | None) -> None:
    """Carry out an entry's sealed command on the sheets as they are now, with the dice that it rolled."""
    assert entry.command
    command, read = Command.from_data(entry.command), dict(entry.read)
    if reason and "reason" in command.fields:
        command = command.replace(reason=reason)
    if isinstance(subjects := read.get(key := f"who:{vars(command).get('who')}"), list):
        read[key] = in_play = _still_in_play(decision, map(str, subjects))
        if not in_play:
            return
        command = _with_sealed_amounts(command, entry, in_play)
    trial = _Trial(decision, BorrowedDice(entry.events), read, must_roll=False)
    try:
        carry_out(trial, command)
    except Refused as refusal:
        if refusal.key == "error.unless_overruled":
            raise Refused("unseal_needs_reason", entry=entry.number, why=refusal.fields["why"]) from None
        raise Refused("unseal_impossible", entry=entry.number, why=refusal) from None
    # The rolls are in the sealed entry already, and statistics must count each once.
    _adopt(decision, (event for event in trial.events if not event.thrown))


def _with_sealed_amounts(command: Command, entry: Entry, subjects: list[str]) -> Command:
    """`--all` and `--split` keep the amounts that the Warden was shown, whatever has changed since."""
    sealed = [event for sealing in entry.events if sealing.kind is CommandSealed for event in sealing.retold]
    given = vars(command)
    if given.get("all") and (moves := [*each(sealed, ItemMoved)]):
        return command.replace(all=False, count=moves[0]["count"])
    if given.get("split"):
        moved = each((event for event in sealed if event.who in subjects), CreditsMoved)
        # A payment between two sheets has an event on each, so count it once.
        shares = {move["to"] or move["from"]: move["amount"] for move in moved}
        return command.replace(amount=str(sum(shares.get(id, 0) for id in subjects)))
    return command


def _still_in_play(decision: Decision, ids: Iterable[str]) -> list[str]:
    in_play = []
    for id in ids:
        party = decision.world.party(id)
        if party and party["status"] not in (*OUT_OF_PLAY, "destroyed"):
            in_play.append(id)
        else:
            decision.emit(CAMPAIGN, CommandLapsed, of=id)
    return in_play
