"""What a recap says, as plain text in one language. Every format is drawn from this and nothing else."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby


@dataclass
class Moment:
    """One sentence of the story, or one note."""

    entries: list[int]
    text: str
    # The dice and numbers behind it.
    figures: list[str] = field(default_factory=list)
    # What someone typed: a `note`, a `--note` or a `--reason`.
    quotes: list[str] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    # It is still hidden from the players, so only the Warden's recap has it.
    secret: bool = False
    # Whether it repeats an earlier part of the story, as the cause of this beat.
    recalled: bool = False
    # Whether it is shown in bold, in place of a separate headline.
    loud: bool = False
    # Whether `entries` holds just the first and last of a range.
    spans: bool = False
    # The kind of turning point that this is for each character, by id.
    turns: dict[str, str] = field(default_factory=dict)
    # The characters and ships that take damage in it.
    harmed: list[str] = field(default_factory=list)

    @property
    def numbers(self) -> str:
        if self.spans:
            return "–".join(f"#{number}" for number in dict.fromkeys((self.entries[0], self.entries[-1])))
        told = []
        for _, consecutive in groupby(enumerate(self.entries), lambda pair: pair[1] - pair[0]):
            run = [f"#{number}" for _, number in consecutive]
            told += [f"{run[0]}–{run[-1]}"] if run[2:] else run
        return ", ".join(told)


@dataclass
class Beat:
    """An entry and those that follow from it. `kind` is one of `KINDS`, `fight`, `note` or `plain`."""

    kind: str
    headline: str | None
    moments: list[Moment]

    def turns_for(self, id: str) -> bool:
        return any(id in moment.turns for moment in self.moments if not moment.recalled)


@dataclass
class Scene:
    place: str | None
    beats: list[Beat]


@dataclass
class Figure:
    label: str
    before: str
    after: str

    @property
    def changed(self) -> bool:
        return self.before != self.after

    def __str__(self) -> str:
        return f"{self.label} {self.before} → {self.after}" if self.changed else f"{self.label} {self.after}"


@dataclass
class Arc:
    """A member of the crew, before and after."""

    id: str
    name: str
    # Their class, and who plays them.
    about: str
    status: str
    figures: list[Figure]
    # Whatever else changed, and the Conditions that they are left with.
    remarks: list[str]
    # Whether they took part. Only gaining Stress from others does not count.
    present: bool


@dataclass
class Ending:
    """How things stand at the end of a game session, or of the whole recap."""

    arcs: list[Arc]
    # How each ship stands.
    ships: list[str]
    owed: list[str]
    dead: list[str]
    # A sentence that lists the corrections applied to this part of the story, if there are any.
    corrected: str | None
    checkpoint: str


@dataclass
class Chapter:
    """A game session or, with `session` None, what was recorded outside one."""

    session: int | None
    heading: str
    title: str | None
    first: int
    last: int
    # As ISO 8601.
    played: str | None
    # The days of game time that the chapter spans, in words.
    days: str | None
    links: list[str]
    scenes: list[Scene]
    # The rolls and blows that have no beat, summed up.
    routine: str | None
    ending: Ending

    @property
    def name(self) -> str:
        return f"{self.heading}: {self.title}" if self.title else self.heading

    @property
    def present(self) -> list[Arc]:
        return [arc for arc in self.ending.arcs if arc.present]


@dataclass
class Trace:
    """One character's Stress and Health through the story."""

    # (entry, Stress, Health, Maximum Health), wherever one of them changed.
    points: list[tuple[int, int | None, int | None, int | None]] = field(default_factory=list)
    # (entry, `panic`, `wound` or `death`)
    marks: list[tuple[int, str]] = field(default_factory=list)


@dataclass
class RecapContent:
    lang: str
    campaign: str
    # The game session or the characters that it is about; None for the whole campaign.
    subject: str | None
    warden: bool
    first: int
    last: int
    chapters: list[Chapter]
    ending: Ending
    traces: dict[str, Trace]

    @property
    def title(self) -> str:
        return f"{self.campaign} · {self.subject}" if self.subject else self.campaign

    @cached_property
    def has_parts(self) -> bool:
        """Whether it spans more than a single game session and what led up to it."""
        sessions = [chapter for chapter in self.chapters if chapter.session is not None]
        return bool(sessions) and sessions[0] is not self.chapters[-1]

    def closes(self, chapter: Chapter) -> bool:
        """Whether a chapter has an ending of its own, apart from the one that ends the recap."""
        return chapter.session is not None and self.has_parts
