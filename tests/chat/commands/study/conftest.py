import pytest

from bot.chat.messages import pictures
from tests.coach.shared import SharedCoach


@pytest.fixture(autouse=True)
def one_evaluator(monkeypatch):
    """A test that wants a process of its own restarts the bot with a `Coach()`."""
    monkeypatch.setattr("bot.app.Coach", SharedCoach)


@pytest.fixture
def scenes(monkeypatch):
    """Every board that is drawn."""
    drawn, draw = [], pictures.draw_board
    monkeypatch.setattr(pictures, "draw_board", lambda scene: drawn.append(scene) or draw(scene))
    return drawn
