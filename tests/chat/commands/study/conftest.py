import pytest

from bot.chat.messages import pictures


@pytest.fixture
def scenes(monkeypatch):
    """Every board that is drawn."""
    drawn, draw = [], pictures.draw_board
    monkeypatch.setattr(pictures, "draw_board", lambda scene, language: drawn.append(scene) or draw(scene, language))
    return drawn
