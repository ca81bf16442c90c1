"""Settings before the start, and a pause after it."""

import pytest

from bot.demo.stage import menus_of
from bot.model.terms import Terms
from engine.clock import Pace
from engine.events.catalogue import FORMATS
from engine.events.swiss import Swiss
from tests.support.club import answer, private, text
from tests.support.event import DAY
from tests.support.records import pick


async def open_settings(event):
    return answer(await event.server.click(event.server.admin, "Settings", event.message))


@pytest.mark.both_databases
async def test_the_menus_change_whatever_applies_to_the_format_until_the_start(server, event):
    await event.open(4, start=False)
    assert "for organisers" in private(await server.click(server.white, "Settings", event.message))
    panel = await open_settings(event)
    for label in ("Format: swiss", "3 rounds", "Out after 2", "Matches to 7", "Unrated", "Clock: 3 days"):
        await pick(server.admin, panel, label)
    stored = await event.stored()
    assert (stored.name, stored.format, stored.terms) == (
        "Club swiss",
        Swiss(lives=2),
        Terms(7, False, Pace.RELAXED, allows_more_time=False),
    )
    assert "Swiss with 2 lives · 7-point match · unrated" in text(event.message)
    assert "Out after 2 losses" in [each.placeholder for each in menus_of(panel.message)]
    assert "no longer applies" in private(await server.forge_click(server.admin, "setting:1:8:1"))
    assert "for organisers" in private(await server.forge_click(server.white, "setting:1:1:5"))
    for label in ("Format: league", "Divisions of 4", "Starts in 3 days", "Starts 1 hour earlier", "Ends 4 weeks"):
        await pick(server.admin, panel, label)
    stored, start = await event.stored(), server.clock + 3 * DAY - 3600
    assert (stored.format.division_size, stored.due_at, stored.ends_at) == (4, start, start + 28 * DAY)
    await server.wait(3 * DAY)
    assert "already started" in private(await pick(server.admin, panel, "Rated"))


@pytest.mark.parametrize("kind", FORMATS)
async def test_every_menu_of_every_format_takes_its_last_choice(server, event, kind):
    await event.open(0, start=False, format=kind, starts="2d")
    panel = await open_settings(event)
    for number in reversed(range(1, len(menus_of(panel.message)))):  # A choice can take away a later menu.
        menu, version = menus_of(panel.message)[number], (await event.stored()).version
        await server.admin.select(panel, [menu.options[-1].value], custom_id=menu.custom_id)
        assert (await event.stored()).version == version + 1, menu.placeholder


async def test_a_quicker_clock_just_before_the_start_leaves_nobody_out_uncalled(server, event):
    await event.open(2, start=False, starts="1h")
    await server.wait(50 * 60)
    await pick(server.admin, await open_settings(event), "Clock: 2 minutes")
    assert len(server.said("Check in now")) == 1


async def pause(event, label):
    server = event.server
    await server.choose(server.admin, label, await server.click(server.admin, "Pause…", event.message))


async def deadline(event, pair):
    return (await event.live())[pair].clock.deadline


@pytest.mark.both_databases
async def test_a_pause_holds_the_clocks_and_the_end_date_and_can_be_ended_early(server, event):
    await event.open(4, format="league", ends="10d")
    assert "for organisers" in private(await server.click(server.white, "Pause…", event.message))
    await event.arrange(1, 2)
    began = server.clock
    await pause(event, "2 weeks")
    assert "Paused until" in text(event.message)
    assert "The tournament is paused until" in text(server.latest(server.channel.threads[0]))
    await server.restart()
    await server.wait(11 * DAY)
    await event.arrange(3, 4)
    assert [await deadline(event, each) for each in ((1, 2), (3, 4))] == [began + 15 * DAY] * 2
    assert len(server.said("⏰")) == 1, "nobody is reminded meanwhile"
    await pause(event, "End the pause now")
    assert [await deadline(event, each) for each in ((1, 2), (3, 4))] == [server.clock + DAY] * 2
    assert ((await event.stored()).ends_at, "Paused" in text(event.message)) == (began + 21 * DAY, False)


async def test_a_pause_and_days_away_overlap_and_it_ends_by_itself(server, event):
    await event.open(2)
    began, awaited = server.clock, event.members[0]
    await server.slash(awaited, "away", days=5)
    await pause(event, "3 days")
    assert await deadline(event, (1, 2)) == began + 6 * DAY
    await server.slash(awaited, "away")
    assert await deadline(event, (1, 2)) == began + 4 * DAY
    await server.wait(3 * DAY)
    await server.wait(0)
    assert "Paused" not in text(event.message)


async def test_a_live_knockout_cannot_be_paused(server, event):
    await event.open(2, clock="live")
    assert "can be paused" in private(await server.forge_click(server.admin, "take-break:1"))
