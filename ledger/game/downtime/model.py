"""Treatments, training, contractors, and what falls due as time passes."""

from typing import NotRequired, TypedDict

from ledger.engine.topics import Change, ItemChange, event
from ledger.game.core.model.character import Contract, Training
from ledger.game.core.model.rolls import Thrown


@event("treatment.given", since=2)
class TreatmentGiven(TypedDict):
    id: str
    # The field that it restores, the Condition that it ends, or a choice that a rules file names.
    choice: NotRequired[str]
    # A duration such as `8h`. The clock does not move by itself.
    takes: NotRequired[str]


@event("treatment.dated", "treated", since=2)
class TreatmentDated(ItemChange[int]):
    """When a weekly treatment or natural healing was last received. The log does not show it."""


@event("training.changed", "training", since=2)
class TrainingChanged(Change[Training | None]):
    """The cause is `begun`, `finished`, `stopped`, `cryosleep` (delayed) or `session` (one fewer left)."""


@event("job.rolled", since=2)
class JobRolled(Thrown):
    job: str


@event("contract.changed", "contract", since=2)
class ContractChanged(Change[Contract | None]):
    """The cause is `hired`, `dismissed`, `settled` (paid in full), or `month`, which is only bookkeeping."""


@event("wages.changed", "wages", since=2)
class WagesChanged(Change[int | None]):
    """The cause is `month`, `danger` or `paid`. None is nothing owed."""


@event("motivation.noted", since=2)
class MotivationNoted(TypedDict):
    """A contractor's motivation, which is always stored in a secret stream."""

    of: str
    text: str


@event("due.fell", since=2)
class FellDue(TypedDict):
    """Something fell due `times` times as time passed. Nothing has been rolled or paid."""

    # `salary`, `maintenance`, `bankruptcy`, or a hazard that strikes each hour.
    what: str
    times: int
    # For a salary, the total.
    credits: NotRequired[int]
