"""An answer belongs to the question that was seen."""

import pytest

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.match import Phase
from tests.support.club import button_id, labels, private, text
from tests.support.coach import needs_evaluator


async def doubled_after(server, offer, **changes):
    await server.start(length=5)
    await server.arrange(phase=Phase.ROLL, **changes)
    if offer:
        await server.slash(server.white, "resign", what="single")
    await server.slash(server.white, "double")


@pytest.mark.parametrize(("command", "label"), [("decline", "Pass"), ("accept", "Take")])
async def test_an_answer_meant_for_a_resignation_does_not_answer_a_double(server, command, label):
    await doubled_after(server, offer=True)
    question = await server.slash(server.red, command)
    assert "An earlier offer has lapsed" in private(question)
    assert (await server.state()).phase is Phase.DOUBLED
    await server.click(server.red, label, question.response)
    assert (await server.state()).phase is not Phase.DOUBLED


async def test_decline_passes_at_once_unless_that_loses_the_match(server):
    await doubled_after(server, offer=False, score=ByColor(3, 0))
    await server.slash(server.red, "decline")
    assert (await server.state()).score.white == 4
    await server.arrange(
        phase=Phase.DOUBLED, on_roll=Color.RED, score=ByColor(0, 3), crawford=False, cube=Cube(2, Color.RED)
    )
    question = await server.slash(server.white, "decline")
    assert "and with that the match? Losing the match costs 22 rating points." in private(question)
    assert labels(question.response) == ["Pass and lose the match (−22 rating)", "Think again"]


async def test_accept_shows_terms_that_have_changed_and_asks(server):
    await server.slash(server.white, "challenge", opponent=server.red, rated=False)
    await server.click(server.white, "Cancel")
    await server.slash(server.white, "challenge", opponent=server.red, length=25)
    question = await server.slash(server.red, "accept")
    assert "25-point match · rated" in private(question)
    assert not await server.record()
    await server.click(server.red, "Accept", question.response)
    assert (await server.record()).terms.length == 25
    assert not labels(server.public()[1])


async def test_conceding_says_when_it_costs_the_match(server):
    await server.start(length=5)
    await server.arrange(score=ByColor(0, 3))
    choices = labels((await server.click(server.white, "Resign…")).response)
    assert choices == [
        "Offer a single game (1 point)",
        "Concede a gammon (2 points) · loses the match (−22 rating)",
        "Resign the match (−22 rating)",
        "Keep playing",
    ]


async def test_the_question_about_resigning_offers_nothing_that_would_be_refused(server):
    await server.start(length=5)
    await server.slash(server.white, "move", play="8/5 6/5")
    before_reds_play = labels((await server.slash(server.white, "resign")).response)
    assert [each.split(" (")[0] for each in before_reds_play[:2]] == ["Offer a single game", "Offer a gammon"]
    assert not [each for each in before_reds_play if "backgammon" in each]
    await server.slash(server.white, "resign", what="single")
    await server.slash(server.red, "decline")
    assert not [each for each in labels((await server.slash(server.white, "resign")).response) if "Offer" in each]


async def test_resigning_the_match_works_after_the_opponent_has_moved(server):
    await server.start(rated=False)
    await server.type_turn()
    await server.type_turn()
    choices = (await server.slash(server.red, "resign")).response
    await server.type_turn()
    await server.click(server.red, "Resign the match", choices)
    assert "**Red** resigned the match" in text(server.latest())


async def test_a_rematch_gives_the_series_and_an_old_button_leads_to_it(server):
    await server.quick_result(server.white, server.red)
    closing = server.latest()
    await server.click(server.red, "Rematch", closing)
    assert "Rematch: **White** leads the series 1–0" in text(server.latest())
    await server.click(server.white, "Accept")
    assert "leads the series 1–0" in text(server.public()[-2])
    assert server.latest().jump_url in private(await server.click(server.red, "Rematch", closing))
    await server.type_turn()
    await server.type_turn()
    await server.slash(server.white, "resign", what="match")
    await server.click(server.red, "Rematch", closing)
    assert "level at 1–1" in text(server.latest())


@needs_evaluator
@pytest.mark.both_databases
async def test_two_presses_of_rematch_start_one_match_with_the_computer(server):
    server.rolls = {1: (3, 1)}
    await server.slash(server.white, "challenge", level="beginner")
    await server.type_turn()
    await server.slash(server.white, "resign", what="match")
    closing = server.latest()
    await server.click(server.white, "Rematch", closing)
    assert "already playing" in private(await server.forge_click(server.white, button_id(closing, "Rematch"), closing))
