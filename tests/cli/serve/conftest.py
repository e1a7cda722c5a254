import pytest

from tests.cli.serve.hosting import Host
from tests.cli.serve.phones import phone  # noqa: F401
from tests.support.browser import chromium  # noqa: F401


@pytest.fixture(autouse=True)
def own_register(empty_folder, tmp_path_factory, monkeypatch):
    """Seats are kept away from the user's settings, and from the campaign's folder."""
    monkeypatch.setenv("MLEDGER_SEATS", str(tmp_path_factory.mktemp("seats")))


@pytest.fixture
def host(crew):
    with Host(crew) as running:
        yield running
