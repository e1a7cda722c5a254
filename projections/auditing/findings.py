"""What an audit reports."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

from ledger.engine.event import Event
from ledger.messages import Message

Verdict = Literal[
    "overridden", "corrected", "house_rule", "not_checkable", "erratum", "unrevealed", "unexplained"
]


class ChangeJson(TypedDict):
    character: str | None
    field: str
    # For one item of a field, such as a weapon or a Condition.
    key: NotRequired[str]
    before: object
    after: object


class FindingJson(TypedDict):
    entry: int
    verdict: Verdict
    reasons: list[str]
    # An event's `type` and its data.
    expected: NotRequired[Mapping[str, object]]
    actual: NotRequired[Mapping[str, object]]
    changes: NotRequired[list[ChangeJson]]


class Discretion(TypedDict):
    """A choice that the rules allow and that no die decided."""

    entry: int
    kind: str
    character: str | None
    # The character whose player made it, if the Warden did not.
    by: str | None


class AuditJson(TypedDict):
    ok: bool
    entries: int
    findings: list[FindingJson]
    discretion: NotRequired[list[Discretion]]


class OnTrust(NamedTuple):
    """A public change that players must take on trust, because it depends on a secret."""

    character: str | None
    event: Event

    @property
    def alone(self) -> Event:
        """The event, adjusted to be told by itself.

        The log usually leaves an item's move to the event before.
        """
        if self.event.data.get("cause") != "moved":
            return self.event
        return self.event._replace(data={key: v for key, v in self.event.data.items() if key != "cause"})


class Finding(NamedTuple):
    """An entry that the audit has something to say about."""

    entry: int
    verdict: Verdict
    reasons: list[Message]
    # For `unexplained`: the first event that differs, as the rules give it and as the log holds it.
    expected: Event | None = None
    actual: Event | None = None
    # For `not_checkable`.
    changes: Sequence[OnTrust] = ()

    def to_json(self) -> FindingJson:
        reasons = [reason.key.partition(".")[2] for reason in self.reasons]
        shown: FindingJson = {"entry": self.entry, "verdict": self.verdict, "reasons": reasons}
        if self.expected:
            shown["expected"] = {"type": self.expected.topic, **self.expected.data}
        if self.actual:
            shown["actual"] = {"type": self.actual.topic, **self.actual.data}
        if self.verdict == "not_checkable":
            shown["changes"] = [_change_json(*change) for change in self.changes]
        return shown


def _change_json(character: str | None, event: Event) -> ChangeJson:
    if not event.assignment:
        return {"character": character, "field": "state", "before": None, "after": event.whole_state}
    field, key, before, after = event.assignment
    shown: ChangeJson = {"character": character, "field": field, "before": before, "after": after}
    return shown if key is None else {**shown, "key": key}


class Audit(NamedTuple):
    entries: int
    findings: list[Finding]
    # Only if it was asked for.
    discretion: list[Discretion] | None = None

    @property
    def ok(self) -> bool:
        return all(finding.verdict != "unexplained" for finding in self.findings)

    def to_json(self) -> AuditJson:
        findings = [finding.to_json() for finding in self.findings]
        shown: AuditJson = {"ok": self.ok, "entries": self.entries, "findings": findings}
        return shown if self.discretion is None else {**shown, "discretion": self.discretion}


def reason(key: str, **fields: object) -> Message:
    return Message(f"audit.{key}", **fields)


def unexplained(
    entry: int,
    key: str = "differs",
    expected: Event | None = None,
    actual: Event | None = None,
    **fields: object,
) -> Finding:
    return Finding(entry, "unexplained", [reason(key, **fields)], expected, actual)
