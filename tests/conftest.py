import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.driver import Table

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would the programs that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test starts in an empty folder, with none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("MLEDGER_") and "_TEST_" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MLEDGER_STATE", f"{tmp_path}-state")


@pytest.fixture
def deep_recursion():
    """For a test that reaches the recursion limit, where finalizing another test's garbage would fail."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def table(tmp_path):
    """A campaign that waits for the table's dice, with nobody in it."""
    return Table.new(tmp_path / "campaign.mledger")


@pytest.fixture
def crew(table):
    """The same with Ana and Bo, who have no class and the numbers of `Table.add`."""
    table.add("Ana")
    table.add("Bo")
    return table
