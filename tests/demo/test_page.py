"""The page by touch on a phone. Screenshots are left in the tests' temporary folders."""

import asyncio
import re
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from bot.chat.messages import routes
from engine.text import say
from tests.demo.browser import DESKTOP, IN_A_BROWSER, demo_page
from tests.demo.scene import press, send, visit
from tests.support.coach import needs_evaluator

pytestmark = IN_A_BROWSER


async def tap_a_turn(page):
    while not await page.button(routes.CONFIRM).count():
        await page.press((await page.labels(page.board))[0])
        assert await page.is_in_view(page.board)
    await page.press(routes.CONFIRM)


async def test_two_people_take_turns_without_scrolling_or_switching(browser, tmp_path):
    async with demo_page(browser, welcome=True) as page:
        await page.screenshot(tmp_path / "1-welcome.png")
        assert await page.is_in_view(page.messages.first)
        await page.press("Accept")
        for player in ("Player 1", "Player 2"):
            assert await page.member.inner_text() == player
            assert await page.banner.inner_text() == f"Your turn, {player}."
            assert await page.is_in_view(page.board)
            await tap_a_turn(page)
        await page.screenshot(tmp_path / "2-board.png")

        picture, timeline = await page.board.locator("img").bounding_box(), page.page.locator("#timeline")
        assert (picture["width"], picture["height"], (await timeline.bounding_box())["height"]) == (320, 240, 616)
        await page.view_as("Player 3")
        await page.send("/help")
        assert (await page.member.inner_text(), await page.banner.inner_text()) == ("Player 3", "Waiting for Player 1.")
        await page.tap(page.banner)
        assert await page.member.inner_text() == "Player 1"
        assert await page.is_in_view(page.board)
        assert not await page.page.get_by_text("Only you can see this").count()


async def test_a_command_is_typed_or_picked_and_a_slip_loses_nothing(browser, tmp_path):
    async with demo_page(browser, (6, 5)) as page:
        await page.send("/preferences confirm:False")
        assert "Only you can see this" in await page.latest.inner_text()
        await page.tap(page.latest.get_by_text("Dismiss message"))
        assert not await page.messages.count()

        await page.send("/challenge lenght:3")
        await expect(page.problem).to_contain_text("fits no option")
        assert await page.line.input_value() == "/challenge lenght:3"
        await page.screenshot(tmp_path / "1-slip.png")
        await page.line.clear()

        await page.tap(page.page.locator("#commands"))
        await page.screenshot(tmp_path / "2-commands.png")
        for suggestion in ("/challenge", "opponent", "@Player 1"):
            await page.pick(suggestion)
            await page.assert_nothing_is_too_wide()
        await page.send()
        await page.press("Accept")

        await page.type("/move 24")
        await page.screenshot(tmp_path / "3-plays.png")
        assert "24/13" in await page.suggestions.all_inner_texts()
        await page.send("/13")
        assert await page.banner.inner_text() == "Your turn, Player 1."


async def test_a_keyboard_and_a_mouse_do_as_well(browser, tmp_path):
    async with demo_page(browser, device=DESKTOP, welcome=True) as page:
        await page.press("Accept")
        assert await page.is_in_view(page.board)
        await page.type("/mov")
        for key in ("Enter", "ArrowDown", "Enter"):
            await page.page.keyboard.press(key)
            await page.settle()
        await page.screenshot(tmp_path / "desktop.png")
        assert re.fullmatch(r"/move play:\d+/.* ", await page.line.input_value())
        await page.page.keyboard.press("Enter")
        await expect(page.banner).to_have_text("Your turn, Player 2.")


@needs_evaluator
async def test_the_end_of_a_game_is_in_view_although_the_opening_challenge_was_left(browser, tmp_path):
    async with demo_page(browser, welcome=True) as page:
        await page.choose(routes.COMPUTER, "Beginner")
        await tap_a_turn(page)
        assert await page.banner.inner_text() == "Your turn, Player 2."
        assert await page.is_in_view(page.board)
        await page.press(routes.ASK_RESIGN)
        await page.press(routes.RESIGN_MATCH)
        await page.screenshot(tmp_path / "end.png")
        assert await page.is_in_view(await page.shows("wins the match"))
        assert await page.banner.inner_text() == "Type / for commands"


async def test_a_link_goes_to_its_message_even_between_threads_of_one_name(browser, tmp_path):
    async with demo_page(browser) as page:
        demo, (first, second) = page.demo, (visit(page.demo, 1), visit(page.demo, 2))
        for is_last in (False, True):
            await send(second, "/challenge Player 1 thread:True")
            await press(first, routes.ACCEPT_CHALLENGE)
            if not is_last:
                await send(second, "/admin abort 1")
        older, newer = demo.stage.channel.threads
        board_id = newer.history()[-1].id
        for number in range(55):  # More than the page shows at first.
            await visit(demo, 3, newer).send(f"Remark {number}")
        await page.settle()

        await page.send("/games")
        await page.screenshot(tmp_path / "games.png")
        await page.tap(page.latest.locator("a").first)
        assert await page.is_in_view(page.page.locator(f"#message-{board_id}"))
        await page.page.go_back()
        await expect(page.place).to_have_text("# backgammon")

        link = page.messages.locator(f"a[href='#{older.id}']").first
        await page.scroll_to(link)
        await page.tap(link)
        assert await page.latest.get_attribute("id") == f"message-{older.history()[-1].id}"


@needs_evaluator
async def test_a_file_shows_its_progress_while_the_rest_of_the_page_works(browser, tmp_path, monkeypatch):
    async with demo_page(browser) as page:
        coach, may_go_on = page.demo.stage.bot.club.coach, asyncio.Event()
        analyse = coach.analyse

        async def held_up(turn, member):
            await may_go_on.wait()
            return await analyse(turn, member=member)

        monkeypatch.setattr(coach, "analyse", held_up)
        await page.type("/review ")
        async with page.page.expect_file_chooser() as chooser:
            await page.pick("file")
        await (await chooser.value).set_files(Path(__file__).parents[1] / "data/matches/live.mat")
        await expect(page.line).to_have_value('/review file:"live.mat" ')
        await page.touch(page.page.locator("#send"))
        assert await page.is_in_view(await page.shows("▱"))
        await page.screenshot(tmp_path / "1-progress.png")

        await page.type("/games")
        await page.touch(page.page.locator("#send"))
        await expect(page.messages).to_have_count(2)
        may_go_on.set()
        await expect(page.messages.first.locator(".row").first).to_be_attached()
        await page.screenshot(tmp_path / "2-review.png")


async def test_times_are_todays_in_the_browsers_zone_and_they_tick(browser, tmp_path):
    async with demo_page(browser, timezone_id="Asia/Tokyo", locale="de-DE") as page:
        await page.send("/admin timezone Europe/Berlin")
        await page.send("/tournament create starts:tomorrow 19:00")
        await page.screenshot(tmp_path / "event.png")
        today = datetime.fromtimestamp(page.demo.stage.now, ZoneInfo("Europe/Berlin"))
        start = (today + timedelta(days=1)).replace(hour=19, minute=0).astimezone(ZoneInfo("Asia/Tokyo"))
        await page.shows(re.compile(rf"\b{start.day}\. \S+ {start.year} um 0?{start.hour}:00"))

        await page.send(f"<t:{page.demo.stage.now + 50:.0f}:R>")
        countdown = page.latest.locator(".text time")
        await expect(countdown).to_have_text(re.compile(r"in \d+ Sekunden"))
        await expect(countdown).not_to_have_text(await countdown.inner_text())
        await page.skip(say("Skip an hour"))
        await expect(page.messages.locator(".text time").last).to_have_text(re.compile("vor (59 Minuten|1 Stunde)"))


async def test_an_edit_keeps_the_place_and_so_does_a_message_from_someone_else(browser):
    async with demo_page(browser, welcome=True) as page:
        await page.press("Accept")

        async def foot():
            box = await page.board.bounding_box()
            return box["y"] + box["height"]

        async def assert_place_is_kept(label):
            before, labels = await foot(), await page.labels(page.board)
            await page.press(label)
            assert await page.labels(page.board) != labels
            assert await foot() == pytest.approx(before, abs=1)

        await assert_place_is_kept("8/5")
        for number in range(12):
            await visit(page.demo, 3).send(f"Remark {number}")
        await page.settle()
        await page.scroll_to(page.board)
        await assert_place_is_kept("Undo")
        before = await foot()
        await visit(page.demo, 3).send("One more")
        await page.settle()
        assert await foot() == pytest.approx(before, abs=1)
        await page.tap(page.page.locator("#latest"))
        assert await page.is_in_view(await page.shows("One more"))


async def test_users_text_stays_text(browser):
    async with demo_page(browser) as page:
        text = "<img src=x><b>" + "W" * 20
        await page.send(text + "W" * 200)
        await page.send(f"/tournament create name:{text}")
        assert await page.messages.filter(has_text=text).count() == 2
        assert not await page.page.locator(".text img, .text b").count()


async def test_a_control_outside_the_screen_or_under_another_fails_its_test(browser):
    async with demo_page(browser) as page:
        send = page.page.locator("#send")
        for style, fault in [
            ("translate: 100px", "outside the screen"),
            ("translate: 0 -90px; z-index: -1", "covered"),
        ]:
            await send.evaluate("(button, style) => { button.style.cssText = style; }", style)
            with pytest.raises(AssertionError, match=fault):
                await page.tap(send)
        await visit(page.demo, 1).send("line\n" * 40)
        await page.settle()
        with pytest.raises(AssertionError, match="px high"):
            await page.assert_fits()
