"""The types of commands' fields, which say what each holds and whether a player may give it.

Parsing, Tab, help, the short form after a name, the seats' permissions and the guard for hidden things
all read these declarations. To a type checker each is a plain `str`, `int` or sequence.
"""

from collections.abc import Sequence
from enum import Enum
from types import UnionType
from typing import Annotated, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

T = TypeVar("T")
Kind = Literal[
    "who", "name", "counter", "place", "item", "term", "word", "text",
    "number", "entry", "faces", "totals", "amount", "sum", "figure", "duration",
    "command", "option", "setting", "rules",
]  # fmt: skip


class Holds(NamedTuple):
    """What a field's value means."""

    kind: Kind
    # The word for the value in the help, if it is not the field's own name.
    label: str = ""
    # The game terms that the field accepts: a whole kind, such as `skill`, or one, such as `field.fear`.
    terms: tuple[str, ...] = ()
    # Kinds of term that are looked up in the campaign: `held` on the character's sheet, and `added` among
    # those that a rules file added.
    held: str = ""
    added: str = ""
    # Literal words that the field accepts, the same in every language.
    words: tuple[str, ...] = ()

    @property
    def term_kinds(self) -> set[str]:
        """The kinds in `terms` and `held`, such as `field` for `field.fear`."""
        return {source.partition(".")[0] for source in (*self.terms, self.held) if source}


class Seat(Enum):
    """What a player may put in a field. Only the Warden may use a field that has no `Seat`.

    A player may give a command only if all its positional arguments have one.
    """

    ANYTHING = "anything"
    # Their own character, which they must name.
    ACTOR = "actor"
    # Their own character, or nobody.
    OWN = "own"
    # Their own character or, if they are the one who receives, a stash or the ship that they are aboard.
    SOURCE = "source"


Open = Annotated[T, Seat.ANYTHING]
Actor = Annotated[T, Seat.ACTOR]
Own = Annotated[T, Seat.OWN]
Source = Annotated[T, Seat.SOURCE]


class Field(NamedTuple):
    """A field's annotation, taken apart."""

    # The Python types of its value, or of each of its values if it takes `many`.
    types: tuple[type, ...]
    holds: Holds = Holds("word")
    many: bool = False
    seat: Seat | None = None

    @property
    def is_flag(self) -> bool:
        return self.types == (bool,)

    @property
    def is_number(self) -> bool:
        return self.types[0] is int and not self.many

    @property
    def names_someone(self) -> bool:
        return self.holds.kind == "who"


def field_for(annotation: object) -> Field:
    origin: object = get_origin(annotation)
    parts = get_args(annotation)
    if origin is Annotated:
        field = field_for(parts[0])
        for mark in parts[1:]:
            field = field._replace(seat=mark) if isinstance(mark, Seat) else field._replace(holds=mark)
        return field
    if origin in (Union, UnionType):
        choices = [field_for(part) for part in parts]
        return choices[0]._replace(types=tuple(kind for choice in choices for kind in choice.types))
    if origin is Sequence:
        return field_for(parts[0])._replace(many=True)
    kind = origin or annotation
    assert isinstance(kind, type), annotation
    return Field((kind,), Holds("number" if kind is int else "word"))


def some(kind: str, ids: str) -> tuple[str, ...]:
    """Some terms of one kind, for `Holds.terms`."""
    return tuple(f"{kind}.{id}" for id in ids.split())


# A character, a ship or a group. A player's command can never name a hidden one in such a field.
Who = Annotated[str, Holds("who", "WHO")]
Target = Annotated[str, Holds("who")]
ShipName = Annotated[str, Holds("who", "SHIP")]
Bystanders = Annotated[str, Holds("who", "NAMES")]

NewName = Annotated[str, Holds("name")]
Creditor = Annotated[str, Holds("name", "CREDITOR")]
CounterName = Annotated[str, Holds("counter")]
Place = Annotated[str, Holds("place")]
Prose = Annotated[str, Holds("text", "TEXT")]
Title = Annotated[str, Holds("text")]

Number = Annotated[int, Holds("number", "N")]
EntryNumber = Annotated[int, Holds("entry")]
Faces = Annotated[Sequence[int], Holds("faces", "FACES")]
Totals = Annotated[Sequence[int], Holds("totals", "N")]
# A number, or dice such as `2d10+1`.
DiceAmount = Annotated[str | int, Holds("amount", "AMOUNT")]
# Credits, such as `2.5kcr`.
Credits = Annotated[str | int, Holds("sum", "AMOUNT")]
Duration = Annotated[str, Holds("duration")]
Length = Annotated[str, Holds("duration", "TIME")]

STAT_TERMS = some("field", "strength speed intellect combat")
SAVE_TERMS = some("field", "sanity fear body")
_HAZARDS = some(
    "condition",
    "no_air toxic_air corrosive_air radiation cryosleep cryosickness exhaustion hunger thirst cold heat",
)
_OUTCOMES = some("outcome", "critical_failure failure success critical_success")
Stat = Annotated[str, Holds("term", terms=STAT_TERMS)]
Saves = Annotated[str, Holds("term", "SAVES", SAVE_TERMS)]
StatOrSaveName = Annotated[str, Holds("term", "STAT", STAT_TERMS + SAVE_TERMS)]
RollName = Annotated[str, Holds("term", terms=(*STAT_TERMS, "field.instinct", *SAVE_TERMS, "field.loyalty"))]
OutcomeName = Annotated[str, Holds("term", "OUTCOME", _OUTCOMES)]
ClassWord = Annotated[str, Holds("term", terms=("class",), added="class")]
SkillName = Annotated[str, Holds("term", terms=("skill",), held="skill")]
ConditionName = Annotated[str, Holds("term", terms=("condition",))]
HeldCondition = Annotated[str, Holds("term", held="condition")]
HazardName = Annotated[str, Holds("term", terms=_HAZARDS, added="hazard")]
WoundTypeName = Annotated[str, Holds("term", terms=("wound",))]
Range = Annotated[str | int, Holds("term", terms=("range",))]
Cover = Annotated[str | int, Holds("term", terms=("cover",))]
RewardName = Annotated[str, Holds("term", terms=("reward",))]

ItemName = Annotated[str, Holds("item", terms=("gear", "weapon", "armor"))]
WeaponName = Annotated[str, Holds("item", terms=("weapon",), held="weapon")]
HeldWeapon = Annotated[str, Holds("item", held="weapon")]
ArmorName = Annotated[str, Holds("item", terms=("armor",))]

Key = Annotated[str, Holds("word", "TEXT")]
When = Annotated[str, Holds("word", "WHEN")]
Url = Annotated[str, Holds("word", "URL")]
FilePath = Annotated[str, Holds("word", "FILE")]
Encoding = Annotated[str, Holds("word", "NAME", words=("utf-8", "utf-16", "cp1252", "mac-roman"))]
