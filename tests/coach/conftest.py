import pytest

from bot.coach.coach import Coach
from bot.coach.process.availability import why_unavailable
from bot.coach.search.network import Network


@pytest.fixture(scope="session")
def network():
    """The real evaluator, in this process."""
    if reason := why_unavailable():
        pytest.skip(reason)
    return Network()


@pytest.fixture
async def new_coach():
    if reason := why_unavailable():
        pytest.skip(reason)
    coaches = []

    def new_coach(**settings):
        coaches.append(Coach(**settings))
        return coaches[-1]

    yield new_coach
    for coach in coaches:
        await coach.close()
