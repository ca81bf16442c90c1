from functools import partial

import pytest

from bot.chat.messages import routes
from bot.chat.messages.play import taps
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.language.spoken import ENGLISH
from engine.draft import Draft
from tests.support.games import random_turns


def reachable(start, made, confirms):
    """Every result that some run of taps commits."""
    draft = taps.replay(start, made).filled_in()
    rows = MoveButtons(draft, made, partial(routes.STEP, 1, 1), partial(routes.CONFIRM, 1, 1), confirms).rows(
        ENGLISH, 4, 17
    )
    controls = [control for row in rows for control in row]
    targets = [target for each in controls for target in getattr(each, "options", None) or [each.target]]
    assert len(rows) <= 4 and len(controls) <= 17 and len(set(targets)) == len(targets)
    for target in targets:
        after = taps.followed_by(*taps.read(target.numbers[2:]))
        if target.name == "confirm":
            assert taps.replay(start, after).is_complete
            yield taps.replay(start, after).position
        else:
            yield from reachable(start, after, confirms)


@pytest.mark.parametrize("confirms", [True, False])
def test_the_buttons_lead_to_every_legal_play_and_to_no_other(confirms):
    starts = [Draft.begin(position, dice) for position, dice in random_turns(seed=5, matches=1)]
    starts = [each for each in starts if 1 < len(each.completions) <= 30]
    assert len(starts) > 30
    for start in starts:
        assert set(reachable(start, (), confirms)) == {play.result for play in start.completions}
