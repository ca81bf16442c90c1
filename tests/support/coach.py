import pytest

from bot.coach.coach import Coach

needs_evaluator = pytest.mark.skipif(bool(Coach().unavailable), reason="bgsage does not run on this machine")
