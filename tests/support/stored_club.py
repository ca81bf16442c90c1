"""A small club with something in every table. Run this module to store it as the present format's fixture."""

import asyncio
import gzip
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.club.play import matches
from bot.club.standings import leaderboard
from bot.club.study import analysis, archive
from bot.store.schema import migrations
from bot.store.tables import challenges, people
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import standings
from bot.store.tables.study import daily_puzzles, practice_items, uploads
from tests.support.chats import dm_with_bot, friends
from tests.support.club import answer, labels, running
from tests.support.data import DATA
from tests.support.records import bring_in, pick

FIXTURES = DATA / "databases"
PASSING = ("old_boards", "reratings", "notices")
"""Tables that hold a row only for a moment."""


async def contents(club, tables):
    """What the database means, read through today's code. Later versions must give the same for the same file."""
    db = club.db

    async def ids(table, columns="id"):
        return await db.rows(f"SELECT {columns} FROM {table} ORDER BY id")

    counted = {table: "players WHERE home_id <> 0" if table == "players" else table for table in tables}
    found = {"rows": {table: await db.value(f"SELECT count(*) FROM {rows}") for table, rows in counted.items()}}
    for (key,) in await ids("matches"):
        record = await matches.load(db, key)
        if record.is_reported:
            found[f"match {key}"] = [record.names.both, record.state.score.both]
            continue
        transcript, findings = await analysis.with_findings(club, record)
        state, terms = record.state, record.terms
        found[f"match {key}"] = [
            [record.names.both, record.channel_id, record.seq, terms.length, terms.rated, terms.pace.value],
            [state.position.id, state.score.both, state.dice, state.cube.value, state.phase.value],
            [record.clock.reserve_seconds.both, bool(record.pause), record.players.white.preferences.home_left],
            " ".join(f"{turn.dice}{turn.play}" for turn in transcript.turns),
            round(sum(each.luck for each in findings), 3),
            (await archive.check_dice(club, record)).altered is None,
        ]
    for key, guild_id in await ids("tournaments", "id, home_id"):
        event = await tournaments.get(db, key)
        entrants = [each.player.name for each in event.entrants]
        found[f"tournament {key}"] = [
            event.stage.value,
            entrants,
            [[*each.sides, each.winner] for each in event.fixtures],
        ]
        for season in (1, 2):
            page = await leaderboard.page(club, guild_id, standings.Order.RATING, season, 0)
            found[f"season {season}"] = [
                [each.player.name, round(each.standing.rating.points, 3), each.standing.wins] for each in page.places
            ]
    for key, player_id in await ids("cards", "id, player_id"):
        puzzle = (await practice_items.get(db, [player_id], key)).puzzle
        found[f"card {key}"] = str(puzzle.best) if puzzle.choices else puzzle.best.result.id
    if "solved_exercises" in tables:
        for key, user_id in await db.rows("SELECT id, user_id FROM players WHERE home_id = 0"):
            found[f"person {key}"] = [
                await people.preferences(db, user_id),
                sorted(await people.solved_exercises(db, user_id)),
            ]
    for (key,) in await ids("dailies"):
        found[f"daily {key}"] = [
            [each.player.name, each.play, each.streak] for each in await daily_puzzles.votes(db, key)
        ]
    for (key,) in await ids("challenges"):
        found[f"challenge {key}"] = (await challenges.get(db, key)).challenger.name
    for key, player_id in await ids("uploads", "id, player_id"):
        upload = await uploads.get(db, key, player_id)
        found[f"upload {key}"] = [len(upload.content), len(upload.findings)]
    return json.loads(json.dumps(found))


async def fill(server):
    white, red, third, admin = server.white, server.red, server.third, server.admin
    await server.slash(white, "preferences", home_board="left")
    await server.slash(white, "challenge", opponent=red, length=2)
    await server.slash(red, "accept")
    await server.type_turn()
    await server.slash(server.actor(await server.record()), "double")
    await server.play_out()
    await server.slash(white, "review")
    export = answer(await server.slash(white, "export")).attachments[0]
    await server.slash(white, "review", file=("match.mat", await export.read()))

    async def short_match(first, second, **terms):
        await server.slash(first, "challenge", opponent=second, **terms)
        await server.slash(second, "accept")
        await server.until_both_have_played()

    leaver = server.member("Leaver")
    await short_match(leaver, third)
    await server.click(leaver, "Forget me", (await server.slash(leaver, "forget-me")).response)
    await short_match(red, third, clock="live")
    await server.wait(360)
    await server.wait(60)
    await server.slash(admin, "admin void", match=2)
    await server.click(admin, "Start season 2", (await server.slash(admin, "admin season")).response)
    await server.slash(admin, "admin leaderboard")
    await server.slash(white, "challenge", opponent=third)
    await server.slash(third, "accept")
    await server.slash(third, "resign")
    await server.choose(admin, "Exclude", await server.slash(admin, "admin exclude", member=server.member("Barred")))
    await server.slash(admin, "admin channels", action="add")

    await server.slash(admin, "admin puzzle")
    sheet = answer(await server.click(third, "Answer"))
    while labels(sheet):
        await server.click(third, labels(sheet)[0], sheet)
    notice = (await server.slash(admin, "tournament create", length=1)).response
    for member in (white, red, third):
        await server.click(member, "Join", notice)
    await server.slash(admin, "tournament start")
    await server.play_out(server.channel.threads[0])
    await server.slash(white, "result", winner=white, loser=red, friendly=True)
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    owner = server.member("Owner", roles=[server.guild.create_role("Owners", permissions=powers)])
    await server.slash(owner, "admin champion", role=server.guild.create_role("Champion"))
    await server.slash(admin, "result", winner=third, loser=white, length=5, friendly=True)
    await server.choose(
        admin, "correct", await server.slash(admin, "result", winner=third, loser=white, loser_score=4, friendly=True)
    )
    league = (await server.slash(admin, "tournament create", format="league")).response
    for member in (white, red, third, admin):
        await server.click(member, "Join", league)
    await server.click(admin, "Start", league)
    await server.choose(admin, "1 week", await server.click(admin, "Pause…", league))
    await server.slash(third, "challenge", level="beginner", length=3, tutor=True)
    await server.slash(red, "challenge", length=7)
    await server.slash(red, "away", days=2)
    lesson = (await server.slash(red, "learn")).response
    for label in ("Next", "Next", "Next", "13/9", "13/11", "Confirm"):
        await server.click(red, label, lesson)

    await server.choose(admin, "Change it", await server.slash(admin, "admin ratings", start=1800, ramp=False))
    await bring_in(server, "2024-11-02,Ann,Bo,5", "2024-11-02,Ann,Bo,5", "2024-11-09,Cy,Ann,7")
    await server.choose(admin, "Link", await server.slash(admin, "guest", name="Cy", member=server.member("Cyril")))
    night = (await server.slash(admin, "tournament create", clock="over the board")).response
    panel = answer(await server.click(admin, "Players…", night))
    for name in ("Ann", "Bo", "Cyril"):
        await pick(admin, panel, name, "Add")
    await server.click(admin, "Start", night)

    await dm_with_bot(server, red).slash(red, "preferences", high_contrast=True, turn_alerts=True, language="tr")
    chat = friends(server, white, red)
    await chat.click(red, "Accept", (await chat.slash(white, "challenge")).response)


async def main():
    tables = re.findall(r"CREATE TABLE (\w+)", "".join(migrations()))
    target = FIXTURES / f"format-{len(migrations())}"
    with TemporaryDirectory() as folder:
        async with running(Path(folder) / "club.db") as server:
            server.use_real_dice()
            await fill(server)
            await server.wait(0)
            expected = await contents(server.bot.club, tables)
            await server.db.back_up(Path(folder) / "copy.db")
        assert all(rows for table, rows in expected["rows"].items() if table not in PASSING), expected["rows"]
        # Opened to create, so that a released fixture cannot be overwritten.
        with target.with_suffix(".db.gz").open("xb") as file:
            file.write(gzip.compress((Path(folder) / "copy.db").read_bytes(), mtime=0))
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in expected.items())
    target.with_suffix(".json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    asyncio.run(main())
