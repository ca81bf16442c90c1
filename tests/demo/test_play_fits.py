"""A match by touch on a phone: every board fits with its buttons, and a double tap decides nothing."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.model.matches import Entry
from bot.store.tables import log, matches
from engine import legal_plays
from engine.actions import Move
from engine.color import Color
from engine.match import Phase
from tests.demo.browser import IN_A_BROWSER, IN_EACH_LANGUAGE, demo_page
from tests.demo.scene import live_match, send, type_turn, visit
from tests.support.coach import needs_evaluator
from tests.support.games import random_turns

pytestmark = IN_A_BROWSER


async def begin(page, terms=""):
    """Player 1 is White, and the page's Player 2 is Red."""
    await send(visit(page.demo, 1), f"/challenge opponent:@Player 2 {terms}")
    await page.settle()
    await page.press(routes.ACCEPT_CHALLENGE)


async def put_red_on_roll(page, position, dice, last_play):
    record, club = await live_match(visit(page.demo, 2)), page.demo.stage.bot.club
    state = replace(record.state, has_begun=True, on_roll=Color.RED, phase=Phase.PLAY, position=position, dice=dice)
    async with club.db.transaction() as tx:
        await log.append(tx, record, [Entry(record.seq + 1, last_play, state)], club.now())
        await matches.save(tx, replace(record, state=state, seq=record.seq + 1))
    await page.send("/board")


async def tap_twice(page, label):
    """The second tap lands wherever the first did, once the bot has answered that."""
    await page.demo.live.jump(1)
    await page.settle()
    box = await page.button(label).bounding_box()
    await page.tap(page.button(label))
    await page.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await page.settle()


@IN_EACH_LANGUAGE
async def test_boards_fit_on_one_screen_and_no_row_of_buttons_wraps(browser, tmp_path, locale):
    async with demo_page(browser, locale=locale) as page:
        await begin(page, "length:7 rated:False clock:live")
        await type_turn(visit(page.demo, 1))
        await page.settle()
        await page.press(routes.ROLL)
        await page.screenshot(tmp_path / "first-match.png")
        await page.assert_fits(page.board)

        entries = await log.entries(page.demo.stage.bot.club.db, await live_match(visit(page.demo, 2)))
        last_play = next(each.action for each in entries if isinstance(each.action, Move))
        choices = [each for each in random_turns(seed=5, matches=1) if len(legal_plays(*each)) > 1]
        for position, dice in choices[2:72:5]:
            await put_red_on_roll(page, position, dice, last_play)
            await page.assert_fits(page.board)
            heights = await page.board.locator(".row").evaluate_all("rows => rows.map(row => row.offsetHeight)")
            assert max(heights, default=0) <= 44, await page.labels(page.board)


async def test_resign_tapped_twice_resigns_nothing(browser, tmp_path):
    async with demo_page(browser) as page:
        await begin(page)
        for number in (1, 2, 1):
            await type_turn(visit(page.demo, number))
        await page.settle()
        await tap_twice(page, routes.ASK_RESIGN)
        await page.screenshot(tmp_path / "resign.png")
        assert await live_match(visit(page.demo, 2))


@needs_evaluator
async def test_the_tutors_warning_and_a_hint_fit_and_think_again_takes_the_play_back(browser, tmp_path):
    async with demo_page(browser) as page:
        await page.send("/challenge level:beginner tutor:True")
        untouched = await page.labels(page.board)
        for label in ("6/3", "24/23", "Confirm"):
            await page.press(label)
        await page.screenshot(tmp_path / "tutor.png")
        assert await page.is_in_view(page.latest)
        await page.press("Think again")
        await page.screenshot(tmp_path / "taken-back.png")
        assert await page.labels(page.board) == untouched
        await page.press(routes.HINT)
        await page.screenshot(tmp_path / "hint.png")
        assert await page.is_in_view(await page.shows("The best play is"))
