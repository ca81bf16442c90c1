from dataclasses import dataclass, replace
from itertools import islice, product

import pytest

from bot.chat.messages.play.controls import MOST_BUTTONS, turn_rows
from bot.chat.transport.post import MOST_ROWS, Button
from bot.club.play import boards
from bot.language import spoken
from bot.language.spoken import ENGLISH
from engine.actions import OfferResignation, Win
from engine.color import ByColor, Color
from engine.draft import Draft
from engine.text import Language
from tests.support.games import random_turns


@dataclass(frozen=True)
class Wide(Language):
    times: int

    def template(self, message):
        return super().template(message) * self.times


def with_every_tool(frame, draft, dice, *, is_offered, is_reminder):
    """Red is new, has the dice roll themselves, and is to play."""
    offer = OfferResignation(Color.WHITE, Win.SINGLE) if is_offered else None
    state = replace(frame.state, on_roll=Color.RED, position=draft.position, dice=dice, offer=offer)
    clock = replace(frame.record.clock, remind_at=frame.now - 1 if is_reminder else None)
    record = replace(frame.record, state=state, clock=clock, auto_roll_game=ByColor(1, 1))
    history = (replace(frame.history[-1], state=state),)
    return replace(frame, record=record, history=history, newcomers=(Color.RED,), has_coach=True)


@pytest.mark.parametrize("language", [ENGLISH, Wide(2), Wide(4)], ids=["English", "twice as wide", "four times"])
async def test_a_board_keeps_to_five_rows_and_loses_no_tool_however_wide_its_labels(server, language):
    await server.start(rated=False, length=5)
    frame = await boards.latest_frame(server.bot.club, await server.record())
    tools = ["Undo", "Stop rolling for me", "Hint", "IDs", "Sit at the bottom", "Call off…"]
    for (position, dice), is_offered, is_reminder in product(
        islice(random_turns(5, 1), 60), (False, True), (False, True)
    ):
        if not (draft := Draft.begin(position, dice)).completions:
            continue
        crowded = with_every_tool(frame, draft, dice, is_offered=is_offered, is_reminder=is_reminder)
        rows = turn_rows(crowded, draft.filled_in(), (), language)
        labels = [str(each.label) for row in rows for each in row if isinstance(each, Button)]
        assert len(rows) <= MOST_ROWS and max(map(len, rows)) <= 5 and sum(map(len, rows)) <= MOST_BUTTONS
        assert [each for each in labels if each in tools] == tools
        assert "Give time" in labels or not is_reminder


async def test_the_usual_tools_leave_the_moves_four_rows_in_every_language(server):
    """With fewer, some rolls need a menu, which costs a tap more."""
    await server.start(rated=False, clock="none")
    frame = replace(await boards.latest_frame(server.bot.club, await server.record()), has_coach=True)
    draft = Draft.begin(frame.state.position, frame.state.dice)
    has_played = replace(frame, record=replace(frame.record, tournament_id=1))  # It has Resign in place of Call off.
    for language, each in product(spoken.every(), (frame, has_played)):
        tools = turn_rows(each, draft, (), language)[-1]
        assert len(tools) == 4, [language.word(button.label) for button in tools]
