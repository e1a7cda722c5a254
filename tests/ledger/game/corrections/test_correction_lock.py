"""Others can record while a correction is being worked out."""

import pytest

from ledger import Ledger, NeedsAccept, commands
from ledger.game.corrections import replay
from projections import View, audit


@pytest.fixture
def interrupted(crew, monkeypatch):
    """A campaign in which a player is paid while the first correction replays the entries after #4."""
    crew.do("pay ana 100", "pay ana 20")
    later = replay.Fork.later

    def with_a_payment_meanwhile(fork, thorough):
        monkeypatch.setattr(replay.Fork, "later", later)
        with Ledger.open(crew.where) as phone:
            phone.log.store.lock_seconds = 0.05
            phone.record(commands.Pay("ana", "3"))
        return later(fork, thorough)

    monkeypatch.setattr(replay.Fork, "later", with_a_payment_meanwhile)
    with Ledger.open(crew.where) as ledger:
        yield ledger


def test_a_preview_holds_no_write_lock(interrupted):
    with pytest.raises(NeedsAccept):
        interrupted.record(commands.Void(4, reason="x"))
    assert View(interrupted).sheet("ana")["credits"] == 123


def test_an_entry_that_arrives_during_a_correction_is_corrected_too(interrupted):
    assert interrupted.record(commands.Void(4, reason="x", accept=True)).entry.number == 7
    assert View(interrupted).sheet("ana")["credits"] == 23
    assert audit(interrupted).ok
