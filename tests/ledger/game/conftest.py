import pytest

from tests.ledger.game.engine import Engine


@pytest.fixture
def game():
    """Whatever a test records with it must also pass the audit."""
    engine = Engine()
    yield engine
    assert engine.unexplained() == []
