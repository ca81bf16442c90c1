"""The bot's DM and the friends' group DM, by touch on a phone. Screenshots are left in the tests' temporary folders."""

from playwright.async_api import expect

from bot.chat.messages import routes
from tests.demo.browser import IN_A_BROWSER, demo_page
from tests.demo.scene import press, send, visit

pytestmark = IN_A_BROWSER


async def test_each_member_has_their_own_dm_with_the_commands_that_need_no_server(browser, tmp_path):
    async with demo_page(browser) as page:
        await page.go_to("DM with the bot")
        await page.type("/")
        offered = await page.suggestions.all_inner_texts()
        assert "/learn" in offered
        assert "/leaderboard" not in offered
        await page.send("leaderboard")
        await expect(page.problem).to_contain_text("Discord does not offer /leaderboard in this chat.")
        await page.line.clear()
        await page.send("Hello")
        await page.send("/learn")
        await page.press("Next")
        await page.screenshot(tmp_path / "lesson.png")
        assert await page.is_in_view(await page.shows("step 2"))

        await page.view_as("Player 3")
        assert (await page.place.inner_text(), await page.messages.count()) == ("DM with the bot", 0)


async def test_a_turn_alert_is_marked_as_new_and_links_to_its_board_in_the_server(browser, tmp_path):
    async with demo_page(browser, welcome=True) as page:
        await page.press("Accept")
        await page.send("/preferences turn_alerts:True")
        await expect(page.place).not_to_contain_class("unread")
        await page.skip("an hour")
        await expect(page.place).to_contain_class("unread")
        await page.go_to("There is a new message")
        await page.screenshot(tmp_path / "alert.png")
        await page.tap(page.latest.locator("a").first)
        assert await page.place.inner_text() == "# backgammon"
        assert await page.is_in_view(page.messages.filter(has=page.page.get_by_text("8/5", exact=True)))
        await expect(page.place).not_to_contain_class("unread")


async def test_a_friend_who_has_not_added_the_app_is_told_so_and_plays_by_buttons(browser, tmp_path):
    async with demo_page(browser, (1, 3)) as page:
        await page.go_to("Friends")
        await page.send("/challenge")
        await page.screenshot(tmp_path / "1-no-commands.png")
        assert (await page.page.locator("#popup").inner_text()).count("Player 2 has not added the app") == 1
        assert not await page.suggestions.count()
        await page.line.clear()

        await page.view_as("Player 1")
        await page.type("/challenge opponent:")
        assert await page.suggestions.all_inner_texts() == ["@Player 1", "@Player 2", "@Player 3"]
        await page.send("Player 2")
        await page.press("Accept")
        assert await page.banner.inner_text() == "Your turn, Player 2."
        for label in ("8/5", "6/5", "Confirm"):
            await page.press(label)
        await page.screenshot(tmp_path / "2-board.png")
        assert await page.banner.inner_text() == "Your turn, Player 1."
        await page.assert_fits(page.board)
        assert not page.demo.stage.friends.channel_requests


async def test_with_two_matches_among_friends_the_banner_and_a_link_find_the_members_own(browser):
    async with demo_page(browser, (1, 3)) as page:
        demo, friends = page.demo, page.demo.stage.friends
        for number in (2, 3):
            await send(visit(demo, 1, friends), f"/challenge Player {number}")
            await press(visit(demo, number, friends), routes.ACCEPT_CHALLENGE)
        await page.settle()
        assert await page.banner.inner_text() == "Your turn in Friends ›"

        await page.go_to("DM with the bot")
        await page.send("/games")
        await page.tap(page.latest.locator("a").first)
        assert (await page.place.inner_text(), await page.member.inner_text()) == ("Friends", "Player 2")
        assert await page.is_in_view(await page.shows("@Player 2 to play"))
