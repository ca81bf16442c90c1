"""The viewer, through each of its three doors."""

import re

import pytest

from bot.coach.coach import Coach
from bot.coach.jargon import Jargon
from bot.demo.stage import buttons_of
from bot.render.board.layout import Layout
from engine import Position
from engine.color import Color
from engine.match import Phase
from engine.text import say
from tests.support.club import answer, labels, private, text
from tests.support.coach import needs_evaluator

pytestmark = needs_evaluator

FILE = b"""3 point match

 Game 1
 Left : 0                        red : 0
  1) 31: 24/23 6/3               61: 24/23 8/2
  2) 52: 13/8 13/11               Doubles => 2
  3)  Drops                       Wins 1 point
"""


async def played(server):
    """Each side blunders once: White slightly less than Red."""
    await server.start((3, 1), (6, 1), (4, 2), (6, 5), length=3)
    await server.slash(server.white, "move", play="24/20")
    await server.slash(server.red, "roll")
    await server.slash(server.red, "move", play="8/2 8/7")
    await server.slash(server.white, "roll")
    await server.slash(server.white, "move", play="24/20 13/11")
    await server.slash(server.white, "resign", what="match")


def enabled(page):
    return [each.label for each in buttons_of(page.message) if not each.disabled]


async def press(server, member, page, *wanted):
    """A button that is not in sight is looked for under More."""
    for label in wanted:
        if label not in labels(page):
            await server.click(member, "More", page)
        await server.click(member, label, page)
    return text(page)


async def terms_on(server, member, page):
    return re.findall(r"^- \*\*(.+?):?\*\*", private(await server.click(member, "Explain terms", page)), re.M)


async def test_a_mistake_leads_to_its_ranked_plays_to_any_of_them_drawn_and_to_practice(server, scenes):
    await played(server)
    page = answer(await server.slash(server.third, "review"))
    await press(server, server.third, page, "Step through")
    assert "Best was `8/5 6/5`" in text(page)
    assert [len(page.attachments), len(labels(page)), scenes[-1].position.mine[20]] == [1, 7, 1]
    assert "Arrows: the best play" in await press(server, server.third, page, "Show best")
    assert scenes[-1].position.mine[5] == 2
    assert len(re.findall(r"\d\.\d{3}", text(page))) == 1
    assert "**1.** `8/5 6/5` · wins 5" in await press(server, server.third, page, "Best plays")
    assert not re.search(r"\d\.\d|%|Best was", text(page).partition("### Best plays")[0]), "one set of figures"
    assert "`24/20` (played)" in text(page)
    assert "arrows show `8/5 6/5`" in await press(server, server.third, page, "Draw 1")
    assert scenes[-1].position.mine[5] == 2
    await press(server, server.third, page, "More")
    assert "in your `/practice`" in private(await server.click(server.third, "Add to practice", page))
    card = private(await server.slash(server.third, "practice"))
    assert "You added this position" in card
    assert "to play **3-1**" in card
    assert "(played)" in await press(server, server.third, page, "▶"), "the analysis stays open"
    assert "PR" in await press(server, server.third, page, "Summary")


async def test_each_page_explains_its_own_terms(server):
    page = answer(await server.slash(server.white, "review", file=("m.mat", FILE)))
    assert await terms_on(server, server.white, page) == ["Double", "Equity", "Error", "Decision", "PR", "Luck"]
    assert "3-away against 3-away" in await press(server, server.white, page, "Worst mistakes")
    assert await terms_on(server, server.white, page) == ["Gammon", "Double", "5-away", "Take point", "Equity", "Error"]
    assert "makes the 5-point" in await press(server, server.white, page, "Summary", "Step through")
    terms = await terms_on(server, server.white, page)
    assert "Make a point" in terms
    assert {"PR", "5-away", "Prime"}.isdisjoint(terms)
    halves = (sum(list(Jargon)[first::2]) for first in (0, 1))  # No page has them all.
    said = [private(await server.forge_click(server.white, f"glossary:{each}", page.message)) for each in halves]
    assert "".join(said).count("\n- ") == len(Jargon)


async def test_it_steps_by_turn_and_by_mistake_for_either_side_or_both(server):
    await played(server)
    page = answer(await server.slash(server.white, "review"))
    assert "**Red** played 6-1" in await press(server, server.white, page, "Worst mistakes")
    assert "◀ Mistake" not in enabled(page)
    assert "**White** played 3-1" in await press(server, server.white, page, "Mistake ▶")
    assert "Mistake 2 of" in text(page)
    assert "Mistake 1 of" in await press(server, server.white, page, "Both ⚪🔴")
    assert "**White** played 4-2" in await press(server, server.white, page, "▶")
    assert "**Red** played 6-1" in await press(server, server.white, page, "Only ⚪", "◀")
    assert {"◀", "▶", "◀ Mistake", "Mistake ▶"}.isdisjoint(enabled(page))
    assert "**White** played 3-1" in await press(server, server.white, page, "Only 🔴", "◀ Mistake")


@pytest.mark.parametrize("door", ["replay", "file"])
async def test_the_members_side_stays_at_the_bottom_whoever_is_to_play(server, scenes, door):
    if door == "file":
        page = answer(await server.slash(server.red, "review", file=("m.mat", FILE)))
        await press(server, server.red, page, "Step through")
    else:
        await played(server)
        page = answer(await server.slash(server.red, "replay"))
    seen = [scenes[-1]]
    for label in ("▶", "Flip"):
        await press(server, server.red, page, label)
        seen.append(scenes[-1])
    assert [(each.viewer, Layout.of(each).bottom) for each in seen] == [
        (Color.WHITE, Color.RED),
        (Color.RED, Color.RED),
        (Color.RED, Color.WHITE),
    ]


async def test_a_files_cube_mistakes_are_steps_with_their_figures(server):
    page = answer(await server.slash(server.white, "review", file=("m.mat", FILE)))
    worst = await press(server, server.white, page, "Worst mistakes")
    assert "**Left** passed the double. A blunder" in worst
    assert "right to **take**" in worst
    assert "take point" in worst
    assert "### Take" in await press(server, server.white, page, "Cube action")
    assert "**red** doubled to 2" in await press(server, server.white, page, "◀")
    await press(server, server.white, page, "Add to practice")
    card = answer(await server.slash(server.white, "practice", kind="cube"))
    assert labels(card) == ["No double", "Double", "Not now"]


async def test_a_missed_double_is_a_step_of_its_own_before_the_play(server):
    await server.start(length=7)
    await server.slash(server.white, "move", play="8/5 6/5")
    await server.arrange((6, 5), position=Position.of({1: 4}, {3: 1, 2: 1}), phase=Phase.PLAY, dice=(2, 1))
    await server.slash(server.white, "move", play="1/off(2)")
    await server.slash(server.red, "roll")
    await server.slash(server.white, "resign", what="match")
    page = answer(await server.slash(server.red, "review"))
    shown = await press(server, server.red, page, "Worst mistakes", "Both ⚪🔴", "Only ⚪")
    assert "**Red** did not double. A blunder" in shown
    assert "**Red** played 6-5" in await press(server, server.red, page, "▶")


async def test_a_forced_play_is_no_puzzle(server):
    drawn = (
        await server.slash(server.white, "position", id="XGID=-A----------------------a-:0:0:1:21:0:0:0:7:10")
    ).response
    page = answer(await server.click(server.white, "Best play", drawn))
    assert "nothing to decide" in private(await server.click(server.white, "Add to practice", page))


async def test_a_position_opens_the_same_analysis(server, scenes):
    drawn = (
        await server.slash(server.white, "position", id="XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:0:0:0:7:10")
    ).response
    page = answer(await server.click(server.red, "Best play", drawn))
    assert page.ephemeral
    assert "arrows show `8/5 6/5`" in text(page)
    assert Layout.of(scenes[-1]).bottom is Color.RED
    assert "arrows show `8/5 6/5`" not in await press(server, server.red, page, "Draw 2")
    assert {"Add to practice", "IDs"} <= set(labels(page))


async def test_stepping_goes_on_without_the_evaluator(server):
    await played(server)
    await server.slash(server.white, "review")
    await server.restart(coach=Coach.absent(say("The coach is off here.")))
    page = answer(await server.slash(server.white, "replay"))
    shown = await press(server, server.white, page, "Best plays", "▶")
    assert "Best was" in shown
    assert shown.endswith("The coach is off here.")


async def test_released_buttons_lead_into_it(server):
    await played(server)
    page = answer(await server.slash(server.white, "review"))
    for custom_id, shown in (
        ("review-page:1:2", "Mistake 2 of"),
        ("review-page:1:0", "### Review"),
        ("replay-page:1:1:2", "played 6-1"),
        ("view:0:1:2:0:6:1:0", "arrows show `8/5 6/5`"),
    ):
        await server.forge_click(server.white, custom_id, page.message)
        assert shown in text(page)


MONEY = b"""0 point match

 Game 1
 Left : 0                        Right : 0
  1) 31: 8/5 6/5                 61: 24/23 8/2
  2) 52: 13/8 13/11               Doubles => 2
  3)  Beavers => 4                Raccoons => 8
  4)  Takes                      43: 13/9 13/10
      Wins 8 points
"""


async def test_beavers_and_raccoons_are_told_with_their_equities_and_as_nobodys_own(server):
    page = answer(await server.slash(server.white, "review", file=("m.mat", MONEY)))
    assert "double, beaver −" in await press(server, server.white, page, "Worst mistakes", "Cube action")
    shown = await press(server, server.white, page, "▶")
    assert "**Left** beavered and was raccooned." in shown
    assert "Its equity: beaver +" in shown
    assert "Your side" not in shown
    last = await press(server, server.white, page, "Hide analysis", "▶")
    assert "**Right** resigned, and loses 8 points." in last


async def test_a_play_outside_the_best_five_is_not_passed_off_as_the_sixth(server):
    await played(server)
    page = answer(await server.slash(server.white, "review"))
    assert (await press(server, server.white, page, "Worst mistakes", "Best plays")).endswith("may rank above it")


async def test_a_blocked_roll_is_told_from_one_that_a_resignation_cut_short(server):
    await server.start((3, 1), (6, 1), (6, 6), (5, 2), length=7)
    await server.slash(server.white, "move", play="24/23 13/10")
    await server.slash(server.red, "roll")
    await server.slash(server.red, "move", play="8/2* 24/23")
    await server.slash(server.white, "roll")
    await server.slash(server.red, "roll")
    await server.slash(server.red, "resign", what="match")
    page = answer(await server.slash(server.white, "replay"))
    assert "rolled 6-6 and could not move" in await press(server, server.white, page, "▶", "▶")
    last = await press(server, server.white, page, "▶")
    assert "rolled 5-2 and made no legal play" in last
    assert "**Red** resigned the match." in last


@pytest.mark.both_databases
async def test_an_old_mistake_is_not_given_away_while_a_rated_match_stands_in_its_position(server):
    async def reach_the_third_play():
        await server.start((3, 1), (6, 1), (4, 2), (6, 5), length=3)
        await server.slash(server.white, "move", play="8/5 6/5")
        await server.slash(server.red, "roll")
        await server.slash(server.red, "move", play="13/7 8/7")
        await server.slash(server.white, "roll")

    await reach_the_third_play()
    await server.slash(server.white, "move", play="8/2")
    await server.slash(server.white, "resign", what="match")
    page = answer(await server.slash(server.white, "review"))
    card = answer(await server.slash(server.white, "practice"))
    assert "match 1" in text(card)

    await reach_the_third_play()
    assert "best" not in (await press(server, server.white, page, "Worst mistakes")).lower()
    assert "Show best" not in labels(page)
    assert "built-in" in private(await server.slash(server.white, "practice"))
    assert "rated match" in private(await server.forge_click(server.white, "confirm-card:1:0:84:62", card.message))

    await server.slash(server.white, "resign", what="match")
    assert "Best was" in await press(server, server.white, page, "◀", "▶")
    assert "match 1" in private(await server.slash(server.white, "practice"))


async def test_a_closing_message_gains_the_reviews_figures_by_an_edit(server):
    await played(server)
    closing, posts = server.latest(), len(server.public())
    assert "PR" not in text(closing)
    review = private(await server.slash(server.third, "review"))
    await server.wait(0)
    shown = re.findall(r"([⚪🔴]) PR ([\d.]+), luck ([+−]\d+)%", text(server.latest()))
    (white, red), luck = re.findall(r"PR ([\d.]+)", review), re.findall(r"([+−][\d.]+)% from luck", review)
    assert [each[:2] for each in shown] == [("🔴", red), ("⚪", white)]
    figures = [float(each.replace("−", "-")) for each in (shown[1][2], shown[0][2], *luck)]
    assert figures[:2] == pytest.approx(figures[2:], abs=0.5)
    assert (server.latest().id, len(server.public()), labels(server.latest())[0]) == (closing.id, posts, "Rematch")


async def test_a_review_a_mistake_and_a_position_are_shared_with_buttons_that_open_private_pages(server):
    await played(server)
    page = answer(await server.slash(server.third, "review"))
    await press(server, server.third, page, "Share")
    assert text(server.latest()).startswith("-# Shared by **Third**\n### Review")
    assert "### Review" in private(await server.click(server.red, "Review"))
    await press(server, server.third, page, "Step through", "Share")
    assert "Best was `8/5 6/5`" in text(server.latest())
    assert (labels(server.latest()), len(server.latest().attachments)) == (["Best play", "IDs", "Review"], 1)
    alone = answer(await server.click(server.red, "Best play"))
    await press(server, server.red, alone, "Draw 2", "Share")
    assert text(server.latest()) == f"-# Shared by **Red**\n{text(alone)}"


async def test_nothing_that_the_coachs_lock_covers_is_shared(server):
    await played(server)
    review, mistake = [answer(await server.slash(server.third, "review")) for _ in range(2)]
    await press(server, server.third, mistake, "Step through", "Mistake ▶", "▶", "More")
    assert "24/20 13/11" in text(mistake)
    await server.start((3, 1), (6, 1), (4, 2), length=3)
    await server.slash(server.white, "move", play="24/20")
    await server.slash(server.red, "roll")
    await server.slash(server.red, "move", play="8/2 8/7")
    posts = len(server.public())
    for page in (review, mistake):
        assert "in play in a rated match" in private(await server.click(server.third, "Share", page))
    assert len(server.public()) == posts


async def test_a_member_who_may_not_write_in_a_channel_cannot_share_to_it(server):
    await played(server)
    page = answer(await server.slash(server.third, "review"))
    server.deny(server.third, server.channel, send_messages=True)
    assert "cannot send messages" in private(await server.click(server.third, "Share", page))
