"""An export waits for Discord, or says that it is incomplete."""

from harness.loopback.faults import Refuse, TooMany


async def test_an_export_waits_out_a_long_rate_limit_and_names_a_file_that_is_refused(stage):
    channel, user = stage.discord.add_channel(stage.guild_id), stage.discord.add_user()
    stage.weather.add("POST", "/webhooks/*", TooMany(1.1, code=20028), when=lambda call: "results.csv" in call.files)
    stage.weather.add("POST", "/webhooks/*", Refuse(413, 40005), when=lambda call: "ratings.csv" in call.files)
    async with stage.running(request_seconds=2):
        sent = await stage.discord.command(user, channel, "admin export")
        await stage.until(lambda: sent.messages and "did not take `ratings.csv`" in sent.messages[-1].text)
    assert "If it stops" in sent.answer.text
    assert [name for each in sent.messages for name in each.files] == ["results.csv"]
