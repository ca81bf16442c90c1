import pytest

from tests.support.event import Event


@pytest.fixture
def event(server):
    return Event(server)
