import gc
import os
import signal
import tempfile
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from ledger import application
from tests.support.driver import INIT, Table, adding

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would the programs that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

_MEMORY, _ROOM_NEEDED = "/dev/shm", 1 << 30


def pytest_configure():
    """Keep temporary files in memory, unless TMPDIR is set. On a disk, flushing doubles a command's time."""
    if os.access(_MEMORY, os.W_OK):
        space = os.statvfs(_MEMORY)
        # In a container it may be tiny, or forbid the programs that some tests install.
        if space.f_bavail * space.f_frsize > _ROOM_NEEDED and not space.f_flag & os.ST_NOEXEC:
            tempfile.tempdir = os.environ.setdefault("TMPDIR", _MEMORY)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, because the tests of browsers and the bot spend much time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """The modules and the collected tests last for the whole run, so the collector need not walk them."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test starts in an empty folder, with none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("MLEDGER_") and "_TEST_" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MLEDGER_STATE", f"{tmp_path}-state")


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """The ledger rolls the same dice in every run of a test, so that none fails on a rare roll."""
    monkeypatch.setattr(application, "_SECURE", Random(0))


@pytest.fixture
def deep_recursion():
    """For a test that reaches the recursion limit, where finalizing another test's garbage would fail."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def table(tmp_path):
    """A campaign that waits for the table's dice, with nobody in it."""
    return Table(tmp_path / "campaign.mledger").given(INIT)


@pytest.fixture
def crew(table):
    """The same with Ana and Bo, who have no class and the numbers of `Table.add`."""
    return table.given(adding("Ana"), adding("Bo"))
