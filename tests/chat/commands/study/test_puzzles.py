import re
from dataclasses import replace

import pytest

from bot.chat.timing import USUAL_TIMING
from bot.club.study import practice, puzzles
from bot.coach.coach import Coach
from bot.model.homes import Server
from bot.model.players import Member
from bot.model.study.puzzles import CubeChoice
from bot.model.study.topics import Topic
from bot.render.board.layout import Layout
from bot.store.tables.study import daily_puzzles, practice_items
from engine import Position, legal_plays, parse_play
from engine.color import Color
from engine.formats.positions.ids import read_id
from engine.match import Phase
from engine.notation import write_steps
from tests.support.club import TIMING, answer, labels, private, text
from tests.support.coach import needs_evaluator

HOUR, DAY = 3600, 86400


async def tap_out(server, member, message, play):
    """Make a play with the buttons, and confirm it."""
    if isinstance(play, CubeChoice):
        await server.click(member, str(play).capitalize(), message)
        return
    steps = list(play.steps)
    while "Confirm" not in labels(message):
        rest = write_steps(steps)
        label = rest if rest in labels(message) else next(str(each) for each in steps if str(each) in labels(message))
        steps = steps if label == rest else steps[: (at := list(map(str, steps)).index(label))] + steps[at + 1 :]
        await server.click(member, label, message)
    await server.click(member, "Confirm", message)


def answers(puzzle):
    return puzzle.choices or legal_plays(puzzle.setup.position, puzzle.dice)


def wrong(puzzle):
    return next(each for each in answers(puzzle) if each != puzzle.best)


async def blunder_in_a_finished_match(server):
    await server.start((3, 1), (6, 1))
    await server.slash(server.white, "move", play="24/23 6/3")
    await server.slash(server.white, "resign", what="match")
    await server.slash(server.white, "review")


def test_every_built_in_puzzle_has_a_legal_and_clearly_best_answer():
    assert len({each.gnubg_id for each in puzzles.built_in()}) >= 200
    for puzzle in puzzles.built_in():
        assert puzzle.best in answers(puzzle)
        assert (puzzle.topic is Topic.CUBE) == bool(puzzle.choices)
        assert puzzle.margin >= puzzles.CLEAR_MARGIN


async def test_a_newcomer_practises_on_built_in_positions_even_without_the_evaluator(server):
    await server.restart(coach=Coach.absent())
    first, second = puzzles.built_in()[:2]
    card = (await server.slash(server.white, "practice")).response
    assert card.ephemeral
    assert "built-in set" in text(card)
    await tap_out(server, server.white, card, first.best)
    assert "✅ Right" in text(card)
    assert f"<t:{int(server.clock + DAY)}:R>" in text(card)
    assert "already answered" in private(await server.forge_click(server.white, "confirm-card:1:0", card.message))
    await server.click(server.white, "Next", card)
    await tap_out(server, server.white, card, wrong(second))
    assert "Not quite" in text(card)
    assert f"<t:{int(server.clock + 600)}:R>" in text(card)


@needs_evaluator
async def test_own_blunders_come_first_and_return_sooner_when_missed(server):
    async def attempt(play):
        card = (await server.slash(server.white, "practice")).response
        if "match 1" not in text(card):
            return "not due"
        await tap_out(server, server.white, card, parse_play(start, (3, 1), play))
        return text(card)

    await blunder_in_a_finished_match(server)
    start = read_id("4HPwATDgc/ABMA").position
    assert "built-in" in private(await server.slash(server.red, "practice"))
    assert re.search(
        r"best play is `8/5 6/5`.*5-point.*wins 5\d\.\d%.*loses 0\.\d+ in equity", await attempt("13/9"), re.S
    )
    assert await attempt("8/5 6/5") == "not due"
    await server.restart()
    for wait, is_due in [(600, True), (DAY - 1, False), (1, True), (DAY, False), (2 * DAY, True)]:
        await server.wait(wait)
        assert ("Right" in await attempt("8/5 6/5")) == is_due


@needs_evaluator
async def test_a_right_answer_is_told_what_it_has_over_the_next_best(server):
    card = (await server.slash(server.white, "practice")).response
    await tap_out(server, server.white, card, puzzles.built_in()[0].best)
    assert re.search(
        r"The best play is `24/13`\. The next best is `.+`\.\nThe best play's gains: it leaves 0 shots .*%", text(card)
    )
    assert "**Shot:**" in private(await server.click(server.white, "Explain terms", card))


@needs_evaluator
@pytest.mark.both_databases
async def test_adding_a_position_again_never_moves_it_back(server):
    async def add(puzzle):
        await practice.choose(club, member, puzzle.setup)
        server.clock += 1
        return (await practice.deal(club, member)).puzzle.gnubg_id

    club, member = server.bot.club, Member(Server(server.guild.id), server.white.id, "White")
    dealt, other = puzzles.built_in()[0], next(each for each in puzzles.built_in() if each.choices)
    await practice.deal(club, member)
    assert [await add(each) for each in (dealt, other, dealt)] == [dealt.gnubg_id] * 3
    item = await practice.deal(club, member)
    await practice.answer(club, member, item, dealt.best)
    await practice.answer(club, member, await practice.deal(club, member), other.best)
    assert await add(dealt) == dealt.gnubg_id, "one that was not due is brought forward"


async def test_the_side_to_play_is_at_the_bottom(server, scenes):
    await server.restart(coach=Coach.absent())
    card, sides = (await server.slash(server.white, "practice")).response, set()
    for puzzle in puzzles.built_in()[:3]:
        await tap_out(server, server.white, card, puzzle.best)
        assert {Layout.of(each).bottom for each in scenes} == {puzzle.setup.to_act}
        sides.add(puzzle.setup.to_act)
        scenes.clear()
        await server.click(server.white, "Next", card)
    assert Color.RED in sides


async def today(server):
    return (await daily_puzzles.open_in(server.db, server.guild.id)).puzzle


async def vote(server, member, *, right):
    puzzle = await today(server)
    sheet = answer(await server.click(member, "Answer"))
    assert sheet.ephemeral
    await tap_out(server, member, sheet, puzzle.best if right else wrong(puzzle))
    return text(sheet)


async def test_answers_are_private_count_once_and_are_revealed_with_votes_and_streaks(server):
    await server.restart(coach=Coach.absent())
    await server.slash(server.admin, "admin puzzle", hour=8)
    first, best = server.latest(), (await today(server)).best
    receipt = await vote(server, server.white, right=True)
    assert receipt.replace(str(best), "") == re.sub("`.*`", "``", await vote(server, server.red, right=False))
    assert "answers once" in private(await server.click(server.white, "Answer"))
    assert server.latest().id == first.id

    await server.wait(DAY)
    reveal = text(server.public()[-2])
    assert f"The best play is `{best}`" in reveal
    assert "**1 of 2** found it" in reveal
    assert f"`{best}` · 1 vote (50%) ✅" in reveal
    assert "closed" in private(await server.click(server.third, "Answer", first))

    await server.restart(coach=Coach.absent())
    await vote(server, server.white, right=True)
    await vote(server, server.red, right=True)
    await server.wait(DAY)
    assert "**Solved in a row:** **White** (2), **Red** (1)" in text(server.public()[-2])


@pytest.mark.both_databases
async def test_an_outage_neither_doubles_nor_floods_it_nor_breaks_a_streak(server):
    await server.slash(server.admin, "admin puzzle")
    await vote(server, server.white, right=True)
    server.clock += 9 * DAY + 15 * HOUR
    for _ in range(2):
        await server.restart(coach=Coach.absent())
    await server.wait(2 * HOUR)
    assert len(server.public()) == 3
    await vote(server, server.white, right=True)
    await server.wait(DAY)
    assert "**White** (2)" in text(server.public()[-2])


@pytest.mark.parametrize(("status", "posts"), [(503, 1), (403, 0)])
@pytest.mark.both_databases
async def test_a_failed_post_is_retried_only_if_that_could_help(server, status, posts):
    server.fail_posts(status)
    await server.slash(server.admin, "admin puzzle")
    await server.wait(HOUR)
    await server.wait(HOUR)
    assert len(server.public()) == posts


async def test_turning_it_off_still_reveals_the_open_puzzle(server):
    await server.slash(server.admin, "admin puzzle")
    await server.slash(server.admin, "admin puzzle", off=True)
    for _ in range(3):
        await server.wait(DAY)
    assert ["answer\n" in text(each) for each in server.public()] == [False, True]


@needs_evaluator
async def test_the_servers_own_matches_supply_the_puzzle_and_practice_keeps_its_secret(server):
    await blunder_in_a_finished_match(server)
    await server.slash(server.admin, "admin puzzle")
    assert str((await today(server)).best) == "8/5 6/5"
    assert "built-in" in private(await server.slash(server.white, "practice"))
    await server.wait(2 * DAY)
    assert str((await today(server)).best) != "8/5 6/5"
    assert re.search(r"The next best is .*\nThe best play's gains: it makes the 5-point", text(server.public()[-2]))


async def test_changing_the_puzzles_hour_says_when_the_next_one_comes(server):
    assert "next comes" not in private(await server.slash(server.admin, "admin puzzle"))
    due_at = (await daily_puzzles.open_in(server.db, server.guild.id)).closes_at
    assert f"next comes <t:{due_at:.0f}:R>" in private(await server.slash(server.admin, "admin puzzle", hour=18))


@pytest.mark.both_databases
async def test_practice_deals_one_kind_for_as_long_as_asked_even_without_the_evaluator(server):
    await server.restart(coach=Coach.absent())
    for topic in Topic:
        card = (await server.slash(server.white, "practice", kind=topic.value)).response
        await tap_out(server, server.white, card, next(each for each in puzzles.built_in() if each.topic is topic).best)
        assert "✅ Right" in text(card)
        await server.click(server.white, "Next", card)
        assert f"Practice: {topic.value}" in text(card)
    dealt = await server.db.rows("SELECT topic FROM cards ORDER BY id")
    assert [row[0] for row in dealt] == [topic.value for topic in Topic for _ in range(2)]


async def test_a_released_practice_button_still_steps_and_deals(server):
    card = (await server.slash(server.white, "practice")).response
    codes = ":".join(str(10 * step.source + step.die) for step in puzzles.built_in()[0].best.steps)
    for custom_id, shown in (
        (f"step-card:1:0:{codes}", "`24/13`"),
        (f"confirm-card:1:0:{codes}", "✅"),
        ("practice", "🎓"),
    ):
        await server.forge_click(server.white, custom_id, card.message)
        assert shown in text(card)


async def cube_blunders(server):
    """White doubles with no chance, and Red passes."""
    await server.start(length=7)
    await server.until_both_have_played()
    await server.arrange(position=Position.of({6: 10}, {2: 6}), phase=Phase.ROLL)
    await server.slash(server.white, "double")
    await server.slash(server.red, "decline")
    await server.slash(server.white, "resign", what="match")
    await server.slash(server.white, "review")


@needs_evaluator
async def test_own_cube_blunders_are_dealt_explained_and_counted_in_the_statistics(server):
    await cube_blunders(server)
    for member, given, best in ((server.white, "Double", "not to double"), (server.red, "Pass", "take")):
        assert "**Loses most in:** cube" in text((await server.slash(member, "stats")).response)
        card = (await server.slash(member, "practice", kind="cube")).response
        assert "match 1" in text(card)
        await server.click(member, given, card)
        assert re.search(rf"It is best .*{best}\*\*\.\n.*%.*\n.*loses \d\.\d+ in equity", text(card))


@needs_evaluator
async def test_a_cube_decision_can_be_the_daily_puzzle(server):
    await cube_blunders(server)
    async with server.db.transaction() as tx:
        await tx.execute("DELETE FROM cards WHERE best <> 'take'")
    await server.slash(server.admin, "admin puzzle")
    assert "Take or pass?" in text(server.latest())
    assert "Take, is in" in await vote(server, server.white, right=True)
    await vote(server, server.third, right=False)
    await server.wait(2 * DAY)
    assert re.search(r"best to \*\*take.*%.*1 of 2.*Take · 1 vote \(50%\) ✅", text(server.public()[-2]), re.S)


@needs_evaluator
@pytest.mark.both_databases
async def test_a_blunder_with_the_checkers_is_dealt_under_its_game_plan_alone(server):
    await blunder_in_a_finished_match(server)
    assert "`/practice kind:anchor`" in text((await server.slash(server.white, "stats")).response)
    assert "built-in" in private(await server.slash(server.white, "practice", kind="race"))
    assert "match 1" in private(await server.slash(server.white, "practice", kind="anchor"))
    assert not await practice_items.without_topic(server.db, [1], 9)


async def test_answer_tapped_twice_casts_no_vote(server, monkeypatch):
    monkeypatch.setattr(puzzles, "built_in", lambda every=puzzles.built_in: [each for each in every() if each.choices])
    await server.restart(timing=replace(TIMING, double_tap_seconds=USUAL_TIMING.double_tap_seconds))
    await server.slash(server.admin, "admin puzzle")
    sheet = answer(await server.click(server.white, "Answer"))
    assert [each.label for each in sheet.message.components[-1].children] == ["Not now"]
    for label in labels(sheet):
        await server.click(server.white, label, sheet)
    assert not await server.db.value("SELECT count(*) FROM votes")
