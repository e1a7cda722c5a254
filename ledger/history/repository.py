"""Loading one aggregate from its stream, with the `eventsourcing` repository."""

from collections.abc import Iterable
from typing import Any

import orjson
from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.persistence import (
    ApplicationRecorder,
    InfrastructureFactory,
    Mapper,
    StoredEvent,
    Transcoder,
)
from eventsourcing.utils import Environment, EnvType

from ledger.engine.event import Event
from ledger.engine.kinds import AnyAggregate
from ledger.engine.world import apply_to, unborn
from ledger.errors import StorageTrouble
from ledger.history.codec import encode, events_of
from ledger.store.base import Store


class _OrjsonTranscoder(Transcoder):
    def encode(self, obj: object) -> bytes:
        return encode(obj)

    def decode(self, data: bytes) -> object:
        return orjson.loads(data)


class _ClosedMapper(Mapper[str]):
    """The library's own mapper imports whatever a row's topic names. This one imports nothing."""

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        row = (
            str(stored_event.originator_id),
            stored_event.originator_version,
            stored_event.topic,
            stored_event.state,
        )
        return events_of([row])[0]


def _project(aggregate: AnyAggregate | None, events: Iterable[Event]) -> AnyAggregate | None:
    for event in events:
        aggregate = aggregate or unborn(event.originator_id)
        apply_to(aggregate, event)
    return aggregate


class Aggregates(Application[str]):
    """The `eventsourcing` application over one store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The default reads the user's environment, which could send entries to memory or another database.
        return Environment(name, {})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self._store.factory

    def construct_mapper(self) -> Mapper[str]:
        return _ClosedMapper(_OrjsonTranscoder())

    def construct_recorder(self) -> ApplicationRecorder:
        return self._store.recorder

    def close(self) -> None:
        """The store is closed by whoever opened it."""

    def load(self, stream: str, version: int) -> AnyAggregate:
        """The aggregate that a snapshot lists as archived at this version."""
        projector: Any = _project
        try:
            aggregate: AnyAggregate = self.repository.get(stream, version=version, projector_func=projector)
        except AggregateNotFoundError:
            raise StorageTrouble("bad_cache", path=self._store.name) from None
        return aggregate
