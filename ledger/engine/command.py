"""The bases of the recording commands, with the options that they share."""

from dataclasses import KW_ONLY
from typing import ClassVar, cast

from ledger.engine.fields import (
    Bystanders,
    Cover,
    DiceAmount,
    Faces,
    Key,
    Open,
    OutcomeName,
    Prose,
    Range,
    SkillName,
    Totals,
    Url,
    When,
    WoundTypeName,
)
from ledger.engine.stored_command import StoredCommand
from ledger.engine.value import Value

# Every command, by its name on the command line and in the log. Declaring a class registers it.
COMMANDS: dict[str, type["Command"]] = {}


class Command(Value):
    """The base of every recording command, with the options that all of them take."""

    _: KW_ONLY
    words: ClassVar[str]
    # The event schema that added the command, and those that added options to it later.
    since: ClassVar[int] = 1
    options_since: ClassVar[dict[str, int]] = {}
    # The fields that hold the Warden's own words. See `sealed_words`.
    word_fields: ClassVar[tuple[str, ...]] = ("note", "link")
    note: Open[Prose | None] = None
    # Only the Warden can read the command's words, until `reveal` shares them.
    keep: bool = False
    # Publish the words even if they look secret. This is never stored, since it would alert the players.
    public: bool = False
    key: Key | None = None
    played_at: When | None = None
    link: Url | None = None

    def __init_subclass__(cls, words: str | None = None, since: int = 1) -> None:
        super().__init_subclass__()
        if words:
            cls.words, cls.since = words, since
            COMMANDS[words] = cls

    def schema(self) -> int:
        """The lowest event schema that can hold this command."""
        inner = [value.schema() for value in self.__dict__.values() if isinstance(value, Command)]
        since = {"keep": 3, "total": 3, **self.options_since}
        return max([self.since, *(since.get(name, 1) for name in self.__dict__), *inner])

    def to_data(self) -> StoredCommand:
        """The command as the log holds it."""
        data: dict[str, object] = {"do": self.words}
        for name, value in self.__dict__.items():
            if isinstance(value, Command):
                value = value.to_data()
            data[name] = list(value) if isinstance(value, tuple) else value
        return cast(StoredCommand, data)

    @staticmethod
    def from_data(data: StoredCommand) -> "Command":
        """Load a stored command without checks, because an audit loads one per entry.

        `replace()` checks it.
        """
        command = object.__new__(COMMANDS[data["do"]])
        fields = command.__dict__
        for name, value in data.items():
            fields[name] = tuple(value) if type(value) is list else value
        del fields["do"]
        if "command" in fields:
            fields["command"] = Command.from_data(fields["command"])
        return command


class Rolling(Command):
    """A command that may need dice: the table's faces in `dice`, or the ledger's own with `roll`.

    Each number in `total` is the result of the next roll that sums dice, such as `4d10`, in place of its
    faces.
    """

    _: KW_ONLY
    dice: Open[Faces] = ()
    total: Open[Totals] = ()
    roll: Open[bool] = False
    close: Bystanders | None = None

    @property
    def is_typed(self) -> bool:
        """Whether it gives any faces or totals from the table's own dice."""
        return bool(self.dice or self.total)


class WithAdvantage(Rolling):
    """A roll that takes [+] and [-]."""

    _: KW_ONLY
    adv: bool = False
    dis: bool = False


class Judged(WithAdvantage):
    """A d100 against a target."""

    _: KW_ONLY
    straight: bool = False
    mod: int = 0
    ruled: OutcomeName | None = None
    reason: Prose | None = None


class Skilled(Judged):
    _: KW_ONLY
    skill: Open[SkillName | None] = None
    stress: DiceAmount | None = None


class Harming(WithAdvantage):
    _: KW_ONLY
    type: WoundTypeName | None = None
    anti_armor: bool = False
    cover: Cover | None = None
    range: Range | None = None
    wound_adv: bool = False
    wound_dis: bool = False
