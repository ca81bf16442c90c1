"""One member's questions are bounded, kept off the event loop, and rationed."""

from bot.club.study import advice, puzzles
from bot.coach.process.ration import MINUTES_AN_HOUR
from bot.coach.reasons import plays
from engine import legal_plays
from engine.color import Color
from engine.formats.positions.ids import Setup, write_xgid
from engine.match import Phase
from tests.chat.commands.study.test_coach import computer_plays, play_computer
from tests.coach.positions import SCATTERED, stakes
from tests.coach.shared import SharedCoach
from tests.support.club import private, text
from tests.support.coach import needs_evaluator

pytestmark = needs_evaluator


async def ask_about(server, member, xgid):
    posted = await server.slash(member, "position", id=xgid)
    return private(await server.click(member, "Cube action", posted.response))


def opening(length):
    return f"XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:{length}:10"


async def test_advice_from_a_shallow_search_says_so_and_other_advice_does_not(server):
    scattered = write_xgid(Setup(SCATTERED, Color.WHITE, stakes(Color.WHITE, 25)))
    assert (await ask_about(server, server.white, scattered)).count("I searched to depth 1 of 3.") == 1
    assert "depth" not in await ask_about(server, server.white, opening(7))


async def test_a_hint_and_a_review_say_so_too(server):
    await server.start(rated=False)
    await server.arrange(position=SCATTERED, phase=Phase.PLAY, dice=(6, 5))
    assert "I searched to depth 2 of 3." in text((await server.slash(server.white, "hint")).response)
    await server.type_turn()
    await server.slash(server.white, "resign", what="match")
    assert "for a full search, whose figures are rougher: " in private(await server.slash(server.white, "review"))


async def test_a_member_who_has_had_their_share_is_refused_advice_but_the_computer_plays_on(server, monkeypatch):
    seconds = [0]
    await server.restart(coach=SharedCoach(now=lambda: seconds[0]))
    await play_computer(server, (3, 1), (6, 1), (2, 1))
    with monkeypatch.context() as patch:
        patch.setattr(advice, "balance", lambda *_: seconds.insert(0, 60 * MINUTES_AN_HOUR) or plays.Balance([], []))
        await server.slash(server.white, "hint")
    refusal = (
        "The coach has worked for you for 20 minutes in one hour, which is the limit. Try again in 40 min. "
        "You can still play your matches."
    )
    assert private(await server.slash(server.white, "hint")) == refusal
    await server.slash(server.white, "move", play="8/5 6/5")
    assert len(await computer_plays(server)) == 1
    assert await ask_about(server, server.white, opening(7)) == refusal
    assert "No double" in await ask_about(server, server.red, opening(7))
    puzzle = next(each for each in puzzles.built_in() if not each.choices)
    wrong = next(each for each in legal_plays(puzzle.setup.position, puzzle.dice) if each != puzzle.best)
    explained = await puzzles.explain(server.bot.club.coach, puzzle, wrong, member=server.white.id)
    assert explained.reason.text == "", "a practice answer still gets its verdict, without a reason"
