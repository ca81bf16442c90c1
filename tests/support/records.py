"""A club's records, going in and out through Discord."""

import csv
import io

from bot.demo.stage import menus_of
from bot.model.standings import Order, Season
from bot.store.tables.ratings import seasons, standings
from tests.support.club import answer, text

HEADINGS = "Date,Winner,Loser,Length"


def sheet(*lines, headings=HEADINGS):
    return "\n".join([headings, *lines]).encode()


async def send_file(server, content, name="results.csv"):
    server.clock += 3  # Or many in a row would pass the limit for a minute.
    return await server.slash(server.admin, "admin import", file=(name, content))


async def bring_in(server, *lines, content=None, press="Import", **options):
    """Gives the preview's text."""
    preview = answer(await send_file(server, content or sheet(*lines, **options)))
    said = text(preview)
    await server.click(server.admin, press, preview)
    return said


async def exported(server, **options):
    sent = await server.slash(server.admin, "admin export", **options)
    *messages, last = sent.followups
    return {each.attachments[0].filename: await each.attachments[0].read() for each in messages}, text(last)


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


async def table(server, number=None):
    """Each player's rating, wins and losses, in the order of the leaderboard."""
    season = Season(server.guild.id, number) if number else await seasons.current(server.db, server.guild.id)
    page = await standings.page(server.db, season, Order.RATING, 0, 1000)
    return {player.name: (round(each.rating.points, 6), each.wins, each.losses) for player, each in page}


async def pick(member, panel, label, menu=""):
    """From the one menu whose placeholder begins with `menu` and that has an option which begins with `label`."""
    [(found, option)] = [
        (each, option)
        for each in menus_of(panel.message)
        for option in each.options
        if each.placeholder.startswith(menu) and option.label.startswith(label)
    ]
    return await member.select(panel, [option.value], custom_id=found.custom_id)
