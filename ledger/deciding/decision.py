"""One command being decided: the events so far, and the steps still to take.

A step that finds no dice is stored on the sheet as owed, and settling it takes that same step again. That
is why typed, generated and late dice give the same sheets.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast, get_args

from ledger import limits
from ledger.deciding.dice import AnyTerms, Dice, PlayedDice, Rolled
from ledger.deciding.resolver import Resolver
from ledger.deciding.steps import Step, Task, is_downtime
from ledger.engine.command import Command
from ledger.engine.entry import WITHHELD_REASON
from ledger.engine.event import Event, each
from ledger.engine.names import handle
from ledger.engine.stored_command import WordMeanings
from ledger.engine.streams import CAMPAIGN, SECRET, Named, Stream, stream_named, stream_of
from ledger.engine.topics import TOPIC_OF, Change, ItemChange
from ledger.engine.world import World
from ledger.errors import NeedsDice, Refused
from ledger.game.campaign.model import LabelChanged
from ledger.game.combat.model import AwayChanged
from ledger.game.core.model.character import (
    OUT_OF_PLAY,
    OwedCalled,
    Reminder,
    Sheet,
    SheetChanged,
    SheetField,
    WardenReminded,
)
from ledger.game.core.model.owed import AmountStep, Ordered, Owed, OwedKind, OwedStep
from ledger.game.core.model.rolls import AmountTerms, DiceRolled, Sources, Thrown
from ledger.game.core.rules.dice import Die, net_mode, parse_amount
from ledger.game.core.rules.effects import Caused
from ledger.game.secrets.model import LabelPrepared
from ledger.game.ships.model import Party, ShipField

if TYPE_CHECKING:
    from ledger.history.corrected import History

Fields = ParamSpec("Fields")
Value = TypeVar("Value")
C = TypeVar("C", bound=Command)
S = TypeVar("S", bound=Step)
Taker = Callable[["Decision", Sheet, S], Sequence[Task] | None]
Decider = Callable[["Decision", C], None]

# Each function takes the one type that it is registered under.
STEPS: dict[str, Taker[Any]] = {}
# By command, and by the kind of aggregate that its WHO names if that changes the rules.
DECIDERS: dict[tuple[type[Command], str], Callable[[Decision, Any], None]] = {}


def step(kind: type[S]) -> Callable[[Taker[S]], Taker[S]]:
    """Register the function that takes a step. It returns the steps that follow from it."""
    [name] = get_args(kind.__annotations__["do"])
    return lambda taker: STEPS.setdefault(name, taker)


def decides(command: type[C], kind: str = "") -> Callable[[Decider[C]], Decider[C]]:
    """Register the function that decides a command, or that decides it when WHO is of one `kind`."""
    return lambda decider: DECIDERS.setdefault((command, kind), decider)


def caused(cause: str | None, by: str | None = None) -> Caused:
    why: Caused = {"cause": cause} if cause else {}
    return {**why, "by": by} if by else why


class Decision(Resolver):
    def __init__(
        self,
        world: World,
        number: int,
        dice: Dice,
        past: History | None,
        read: WordMeanings,
        revision: int | None = None,
    ) -> None:
        super().__init__(world, read, revision, dice if isinstance(dice, PlayedDice) else None)
        self.number = number
        self.dice = dice
        self.rules = world.rules
        self.events: list[Event] = []
        # Whether the entry has a hidden part. `decide` also sets it if the entry is `about` any secret.
        self.secret = False
        # Whether the command is public although the entry has a hidden part.
        self.shows_command = False
        # The ids of the characters whose players may read the hidden part.
        self.readers: list[str] = []
        # Whether `close` is from this command's own `--close`, and not from an owed roll.
        self.close_typed = False
        # Steps to take last. Stored entries list their faces in order, so these steps' dice must come at the
        # end.
        self.afterwards: list[Task] = []
        self._past = past
        self._last_shape: Sequence[Die] = ()
        self._counts: dict[object, int] = {}

    @property
    def past(self) -> History:
        assert self._past is not None
        return self._past

    def count(self, what: object) -> int:
        self._counts[what] = count = self._counts.get(what, 0) + 1
        return count

    def as_played(self, state: Named, kind: type[Value]) -> list[Value]:
        """When replaying after a correction, the entry's original events of one kind for one aggregate.

        They show the choices that the command's words left open. Rules revision 1 ignored them.
        """
        events = self.replay.events if self.replay and self.revision > 1 else ()
        return [*each((event for event in events if event.who == state["id"]), kind)]

    @property
    def replayed_secrets(self) -> set[str]:
        """On a replay, the secrets that the entry was about, so its words stay hidden."""
        if self.replay is None or self.revision == 1:
            return set()
        amendments = self.past.amendments_of(self.number)
        return {*self.replay.about, *(id for amendment in amendments for id in amendment.about)}

    # ---- events

    @property
    def secret_stream(self) -> str:
        return str(Stream(SECRET, self.number, hidden=True))

    def emit(
        self, where: Named | str, kind: Callable[Fields, object], /, *_: Fields.args, **data: Fields.kwargs
    ) -> None:
        """Append an event, given as its declaration and its fields."""
        self.append(where, kind, data)

    def append(self, where: Named | str, kind: object, data: Mapping[str, object]) -> None:
        """Like `emit` without the type check, for callers that choose the kind of event at run time."""
        name = where if isinstance(where, str) else stream_of(where)
        stream, aggregate = stream_named(name), self.world.aggregate(name)
        version = 1 if aggregate is None else aggregate.version + 1
        if stream.hidden:
            self.secret = True
            if stream.kind == SECRET:
                version = self.count(name)
            else:
                self.about.add(stream.id)
        # Twice as fast as calling `Event`, which matters because an audit makes every event again.
        event = tuple.__new__(Event, (name, version, TOPIC_OF[kind].name, data))
        self.events.append(event)
        self.world.apply(event)

    def withhold_reasons(self) -> None:
        """Remove the reason from a secret entry's public events. Correction markers handle their own."""
        for place, event in enumerate(self.events):
            shown = "reason" in event.data and not (event.hidden or event.marker)
            # On a replay, a reason that was public the first time stays so: the players have already read it.
            if (
                shown
                and (self.replayed_secrets if self.replay else self.about)
                and self.applies("secret_reasons")
            ):
                self.events[place] = event._replace(data={**event.data, "reason": WITHHELD_REASON})

    def whisper_to(self, typed: str) -> None:
        """Let these characters' players read the entry's secret. A correction cannot change the readers."""
        if self.replay:
            return
        sheets = self.named(typed, in_play=False)
        if others := [sheet["name"] for sheet in sheets if sheet["kind"] != "player"]:
            raise Refused("no_reader", name=others)
        self.readers = sorted(sheet["id"] for sheet in sheets)

    def keep_secret(self) -> str:
        """Make this entry a secret of its own, and return the stream for its events."""
        self.about.add(Stream(SECRET, self.number).id)
        return self.secret_stream

    def change(
        self, state: Named, kind: Callable[..., Change[Value]], after: Value, cause: str | None = None
    ) -> None:
        """Assign the event's field, unless it already has the value."""
        before = cast("Mapping[str | None, object]", state).get(TOPIC_OF[kind].field)
        if before != after:
            self.append(state, kind, {"before": before, "after": after, **caused(cause)})

    def change_field(
        self, sheet: Party, field: SheetField | ShipField, after: object, cause: str | None = None
    ) -> None:
        """Like `change`, for a field that has no event of its own."""
        if (before := sheet.get(field)) != after:
            self.emit(sheet, SheetChanged, field=field, before=before, after=after, **caused(cause))

    def put(
        self,
        state: Named,
        kind: Callable[..., ItemChange[Value]],
        key: str,
        after: Value | None,
        cause: str | None = None,
    ) -> None:
        """Add, replace or (with None) remove one skill, weapon, Condition or owed roll."""
        items = cast("Mapping[str | None, Mapping[str, object]]", state).get(TOPIC_OF[kind].field, {})
        if len(items) >= limits.ITEMS and key not in items:
            raise Refused("too_many_items", name=state["name"], limit=limits.ITEMS)
        self.append(state, kind, {"key": key, "before": items.get(key), "after": after, **caused(cause)})

    def change_campaign(self, kind: Callable[..., Change[Value]], after: Value) -> None:
        before = self.world.campaign.value(TOPIC_OF[kind].field or "")
        self.append(CAMPAIGN, kind, {"before": before, "after": after})

    def put_campaign(self, kind: Callable[..., ItemChange[Value]], key: str, after: Value | None) -> None:
        before = self.world.campaign.value(TOPIC_OF[kind].field or "", key)
        self.append(CAMPAIGN, kind, {"key": key, "before": before, "after": after})

    def publish_label(self, party: Party, label: str | None, cause: str) -> None:
        """Publish a hidden creature's or ship's label, because the players have met it."""
        id = party["id"]
        self.emit(CAMPAIGN, LabelChanged, key=id, before=self.world.label_of(id), after=label, cause=cause)
        self.change(party, LabelPrepared, None, cause)

    def need_present(self, sheet: Sheet) -> None:
        """Refuse a roll by or against someone who is away. On a replay, only record a doubt."""
        if "away" in sheet and self.replay:
            self.replay.question(sheet["id"], "refused")
        elif "away" in sheet:
            raise Refused("is_away", name=sheet["name"], who=handle(self.world, sheet["id"], sheet["name"]))

    def take_part(self, sheet: Sheet) -> None:
        """Bring an away creature back because it acts. Refuse for anyone else who is away."""
        if sheet["kind"] == "creature":
            self.change(sheet, AwayChanged, None)
        else:
            self.need_present(sheet)

    def remind(self, state: Named, about: Reminder, id: str | None = None) -> None:
        self.emit(state, WardenReminded, about=about, id=id)

    def stamp(self, state: Named, name: str) -> tuple[str, Ordered]:
        """A key for a new Condition or owed roll, and the fields that put it in order."""
        key = f"{self.number}.{name}.{self.count((state['id'], name))}"
        return key, {"entry": self.number, "n": self.count(state["id"])}

    def owe(self, state: Named, kind: OwedKind, step: OwedStep) -> None:
        key, order = self.stamp(state, f"{kind}.{step['do']}")
        owed: Owed = {"kind": kind, "entry": order["entry"], "n": order["n"], "step": step}
        if self.close:
            owed["close"] = self.close
        self.put(state, OwedCalled, key, owed)

    # ---- dice and steps

    def roll(
        self,
        who: str | None,
        kind: type[Rolled],
        about: AnyTerms,
        shape: Sequence[Die],
        judge: Callable[[Thrown], Rolled],
    ) -> Rolled | None:
        """The data of a roll's event, which `judge` works out from the faces. None if there are no dice."""
        topic, self._last_shape = TOPIC_OF[kind], shape
        if topic.declaration is not DiceRolled and self.count("chain") > limits.CHAIN + len(self.actors):
            return None
        return self.dice.roll(who, topic.name, about, shape, judge)

    def needs_dice(self) -> NeedsDice:
        """The refusal for a roll that has just found no faces, and that no sheet can owe."""
        return NeedsDice([die.sides for die in self._last_shape])

    def roll_amount(
        self, who: str | None, expr: str, purpose: str, sources: Sources, cause: str | None = None
    ) -> DiceRolled | None:
        amount = parse_amount(expr)
        mode = net_mode(
            sources.get("adv") or amount.mode == "adv", sources.get("dis") or amount.mode == "dis"
        )
        mode = mode if amount.dice else None
        about: AmountTerms = {"expr": amount.text, "for": purpose}
        about = {**about, **sources}
        if mode:
            about["mode"] = mode
        if cause:
            about["cause"] = cause

        def judge(thrown: Thrown) -> DiceRolled:
            summed: Mapping[str, object] = (
                {} if "faces_unknown" in thrown else amount.judge(thrown["dice"], mode)
            )
            return cast(DiceRolled, {**about, **thrown, **summed})

        return self.roll(who, DiceRolled, about, amount.dice * (2 if mode else 1), judge)

    def amount(
        self, state: Named, step: AmountStep, purpose: str, sources: Sources | None = None
    ) -> int | None:
        """The step's amount, rolled if it has dice. Without faces the step becomes owed."""
        amount = parse_amount(step["amount"])
        if not amount.dice:
            return amount.total(())
        rolled = self.roll_amount(state["id"], step["amount"], purpose, sources or {}, step.get("cause"))
        if rolled is None:
            self.owe(state, "effect", step)
            return None
        self.emit(state, DiceRolled, **rolled)
        return rolled["total"]

    def _take(self, sheet: Sheet, step: Step) -> Sequence[Task]:
        if sheet["status"] in OUT_OF_PLAY:
            return ()
        return STEPS[step["do"]](self, sheet, step) or ()

    def together(self, tasks: Iterable[Task]) -> list[Task]:
        """Take one step for each of a group, and return what follows, in member order."""
        following: list[Task] = []
        for sheet, step in tasks:
            following += self._take(sheet, step)
        return following

    def run(self, tasks: Iterable[Task]) -> None:
        """Take a group's steps, then everything that follows from each, depth first."""
        results = self.together(tasks)
        if len(results) < 2 or not any(is_downtime(step) for _, step in results):
            self._follow(results)
            return
        on_others: list[Task] = []
        for result in results[:-1]:
            on_others += self._follow([result], own=result[0])
        self._follow([results[-1], *on_others])

    def _follow(self, tasks: list[Task], own: Sheet | None = None) -> list[Task]:
        """Take steps depth first. With `own`, steps for other characters are returned and not taken."""
        agenda, on_others = tasks[::-1], []
        while agenda:
            sheet, step = agenda.pop()
            if own and sheet is not own and self.applies("group_order"):
                on_others.append((sheet, step))
            elif following := self._take(sheet, step):
                agenda += reversed(following)
        return on_others

    def run_for(self, sheets: Iterable[Sheet], step: Step) -> None:
        self.run([(sheet, step) for sheet in sheets])
