from tests.support.club import private


async def test_it_tries_everything_and_cleans_up(server):
    report = private(await server.slash(server.admin, "admin check"))
    assert "Everything works here" in report
    for trial in (
        "Permissions",
        "Posting a picture",
        "Editing it",
        "Taking its button off",
        "Finding it again",
        "Pinging you",
        "Opening a thread",
    ):
        assert f"✅ {trial}" in report
    assert report.count(" ms") == 9
    assert server.public() == []
    assert all(each.archived for each in server.bot.get_guild(server.guild.id).threads)


async def test_it_names_what_is_missing_and_how_to_mend_it(server):
    server.deny_bot(server.channel, create_public_threads=True, read_message_history=True)
    report = private(await server.slash(server.admin, "admin check"))
    assert "I lack **Read Message History, Create Public Threads**" in report
    assert "❌ Opening a thread" in report
    assert "Allow me Create Public Threads" in report
    assert "✅ Posting a picture" in report
    assert server.public() == []


async def test_it_tells_an_outage_from_a_permission(server):
    server.fail_posts(503)
    assert "(`HTTP 503, code 0`). Discord gave no proper answer" in private(
        await server.slash(server.admin, "admin check")
    )
