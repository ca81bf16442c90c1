"""Whose point numbers a board uses, and how a beginner is told."""

from bot.coach.coach import Coach
from bot.demo.stage import buttons_of
from engine import Position, parse_play
from engine.actions import Move
from tests.support.club import labels, private, text
from tests.support.coach import needs_evaluator

NOTE, SIT = "The numbers follow whoever is to play.", "Sit at the bottom"


def alt_text(message):
    return message.attachments[0].description


@needs_evaluator
async def test_against_the_computer_every_board_has_the_members_numbers(server):
    server.rolls = {1: (5, 1), 2: (6, 5), 3: (2, 1)}
    await server.slash(server.white, "challenge", level="expert")
    await server.slash(server.white, "move", play="24/23 13/8")
    own, reply = server.public()[-2:]
    assert "played 5-1: `24/23 13/8`" in text(own)
    assert "Red rolled 6-5" in alt_text(own)
    assert "played 6-5: `1/12`" in text(reply)

    await server.arrange((2, 1), (2, 1), position=Position.of({2: 2, 1: 3}, {6: 3}), dice=(2, 1))
    await server.slash(server.white, "move", play="2/off 1/off")
    assert "`2/off 1/off`" in text(server.public()[-2])
    boards = [each for each in server.public() if each.attachments]
    assert all("numbered from White's side" in alt_text(each) and NOTE not in text(each) for each in boards)


@needs_evaluator
async def test_so_does_the_viewer_even_for_the_computers_own_mistakes(server, monkeypatch):
    async def blunder(_coach, state, color, *_, **__):
        return Move(color, state.dice, parse_play(state.position, state.dice, "24/23 6/3").steps)

    monkeypatch.setattr(Coach, "decide", blunder)
    server.rolls = {1: (1, 3), 2: (6, 1), 3: (3, 1)}
    await server.slash(server.white, "challenge", level="beginner")
    await server.slash(server.white, "move", play="13/7 8/7")
    await server.slash(server.white, "resign", what="match")
    await server.slash(server.white, "review")
    page = (await server.slash(server.white, "replay")).response
    assert "**Computer…** played 3-1: `1/2 19/22`. A blunder. Best was `17/20 19/20`." in text(page)
    assert "makes the 20-point" in text(page)
    picture = page.message.components[1].items[0].description
    assert "numbered from White's side" in picture and "Red rolled 3-1" in picture and "Red moved" in picture
    await server.click(server.white, "More", page)
    await server.click(server.white, "Best plays", page)
    assert "**1.** `17/20 19/20`" in text(page)


async def test_a_first_match_between_members_explains_the_numbers_and_offers_red_the_bottom(server):
    await server.start()
    assert NOTE in text(server.latest()) and SIT not in labels(server.latest())
    await server.slash(server.white, "move", play="8/5 6/5")
    await server.tap()
    tapped = server.latest()
    assert NOTE in text(tapped)

    assert "now at the bottom" in private(await server.click(server.red, SIT))
    turned = server.latest()
    assert (turned.id, text(turned)) == (tapped.id, text(tapped))
    assert turned.attachments[0].size != tapped.attachments[0].size
    assert SIT not in labels(turned) and not buttons_of(turned)[labels(turned).index("Undo")].disabled
    assert "My side at the bottom: **on**" in private(await server.slash(server.red, "preferences"))

    await server.type_turn()
    assert NOTE not in text(server.latest())


async def test_a_second_match_says_nothing_of_it(server):
    await server.quick_result(server.white, server.red)
    await server.start((1, 3))
    assert NOTE not in text(server.latest()) and SIT not in labels(server.latest())


@needs_evaluator
async def test_games_against_the_computer_and_reported_results_do_not_count_as_that_first_match(server):
    await server.quick_result(server.white, server.third)
    await server.slash(server.admin, "result", winner=server.white, loser=server.red)
    await server.slash(server.red, "challenge", level="beginner")
    await server.slash(server.red, "move", play="8/5 6/5")
    await server.slash(server.red, "resign", what="match")
    await server.start((1, 3))
    assert NOTE in text(server.latest()) and SIT in labels(server.latest())
