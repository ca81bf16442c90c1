"""Private threads, announcement channels and forum posts."""

from harness.hosting import eventually
from harness.loopback.payloads import ANNOUNCEMENT_THREAD, ANNOUNCEMENTS, FORUM, PRIVATE_THREAD
from harness.table import answered


async def checked(stage, user, channel):
    """The report of `/admin check`."""
    sent = await stage.discord.command(user, channel, "admin check")
    return await stage.until(lambda: next((each.text for each in sent.messages if "Permissions" in each.text), None))


async def test_nothing_starts_in_a_private_thread_until_the_bot_is_in_it(stage):
    discord, table = stage.discord, stage.table()
    thread = discord.add_channel(stage.guild_id, table.channel, kind=PRIVATE_THREAD)
    white, red = table.users.both

    async def ask(name, **options):
        return (await answered(await discord.command(white, thread, name, **options))).answer

    async def press(user, message, route):
        return (await answered(await discord.click(user, message, message.routed_to(route)[0]))).answer

    async with stage.running():
        for name, options in [
            ("challenge", {"opponent": red}),
            ("challenge", {"level": "beginner"}),
            ("tournament create", {}),
            ("admin puzzle", {}),
            ("admin leaderboard", {}),
            ("admin season", {"ends": "2w"}),
        ]:
            assert "Mention me" in (await ask(name, **options)).text, name
        assert "Mention me" in await checked(stage, white, thread)
        assert not thread.messages

        await discord.add_bot_to(thread)
        offer = await ask("challenge", opponent=red)
        thread.is_hidden = True  # It is removed again, which leaves the thread in discord.py's cache.
        assert "Mention me" in (await press(red, offer, "accept-challenge")).text
        assert not await stage.db.value("SELECT count(*) FROM matches")

        await discord.add_bot_to(thread)
        await press(red, offer, "accept-challenge")
        await stage.until(lambda: table.board)
        await eventually(lambda: stage.db.value("SELECT deadline FROM matches"))
        await stage.execute("UPDATE matches SET deadline = 1, remind_at = NULL")
        await stage.until(lambda: any("ran out of time" in each.text for each in thread.messages))


async def test_an_announcement_channel_gets_threads_of_its_own_kind_and_a_forum_post_needs_none(stage):
    discord, table = stage.discord, stage.table(thread=True)
    table.channel.kind = ANNOUNCEMENTS
    post = discord.add_channel(stage.guild_id, discord.add_channel(stage.guild_id, kind=FORUM))
    async with stage.running():
        await table.start()
        assert table.board.channel.kind == ANNOUNCEMENT_THREAD
        for channel in (table.channel, table.board.channel, post):
            assert "Everything works here" in await checked(stage, table.users.white, channel)
        assert not post.messages
    posted, edited, *_ = [call for call in discord.requests if call.channel is post and call.files]
    assert [(call.method, call.bears_token) for call in (posted, edited)] == [("POST", True), ("PATCH", True)]
    assert posted.message.content and posted.message.controls
