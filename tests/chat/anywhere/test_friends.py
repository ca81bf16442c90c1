"""Matches between people, where the bot is only in one player's account and can only answer."""

from dataclasses import replace

import pytest

from bot.club.play import boards, matches
from engine import Position, parse_play
from engine.actions import Move
from engine.match import Phase
from engine.position import BAR
from tests.support.chats import foreign_channel, friends, install
from tests.support.club import TIMING, answer, button_id, labels, private, text
from tests.support.coach import needs_evaluator
from tests.support.pairs import Pair

DAY = 86400


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", [friends, foreign_channel])
async def test_a_friend_who_has_installed_nothing_plays_a_match_by_buttons(server, kind):
    chat = kind(server, server.white, server.red)
    pair = await Pair(server, chat, server.white, server.red).start()
    assert "unrated · no clock" in text(chat.public()[1])
    for _ in range(2):
        await server.wait(3600)  # Every earlier token has died.
        await pair.turn()
        assert pair.live_boards() == [chat.latest().id]
        assert "runs out" not in text(chat.latest())
        assert server.pinged() == [(await pair.awaited()).id]
    await pair.finish()
    closing = chat.latest()
    assert "In this chat, **White** leads 1–0." in text(closing)
    assert answer(await chat.click(server.red, "Export", closing)).attachments[0].filename == "match-1.mat"
    assert not await server.db.value("SELECT count(*) FROM standings")


async def test_the_dice_check_links_to_the_start_and_both_players_can_look_back(server):
    chat = foreign_channel(server, server.white, server.red)
    pair = await Pair(server, chat, server.white, server.red).start()
    await pair.turn()
    await pair.turn()
    await chat.slash(server.white, "resign", what="match")
    closing, link = chat.latest(), f"https://discord.com/channels/{chat.guild_id}/{chat.id}/{chat.public()[1].id}"
    for who in (server.white, server.red):
        assert link in private(await chat.click(who, "Verify dice", closing))
        assert answer(await chat.click(who, "Replay", closing)).ephemeral


@needs_evaluator
@pytest.mark.both_databases
async def test_the_one_who_installed_nothing_gets_a_review(server, chat, pair):
    await pair.start()
    await pair.turn()
    await pair.turn()
    await chat.slash(server.white, "resign", what="match")
    await chat.click(server.red, "Review")
    assert "PR" in text(chat.latest(server.red))


async def test_each_two_keep_their_own_score_however_a_match_was_arranged(server):
    white, red, third = server.white, server.red, server.third
    chat = friends(server, white, red, third)
    await (await Pair(server, chat, white, red).start()).finish()
    closing = chat.latest()
    await (await Pair(server, chat, white, third).start()).finish()
    await chat.click(red, "Rematch", closing)
    assert "In this chat, **White** leads 1–0." in text(chat.latest())
    await chat.click(white, "Decline")
    await (await Pair(server, chat, white, red).start(opponent=red)).finish()
    assert "In this chat, **White** leads 2–0." in text(chat.latest())


async def test_several_pairs_play_in_one_group_and_a_typed_command_finds_its_match(server):
    white, red, third, fourth = server.white, server.red, server.third, server.admin
    chat = friends(server, white, red, third, fourth)
    install(server, third)
    first, other, second = [
        await Pair(server, chat, *each).start(opponent=each[1])
        for each in ((white, red), (third, fourth), (white, third))
    ]
    assert "already playing" in private(await chat.slash(white, "challenge", opponent=red))
    await chat.slash(third, "move", play="8/5 6/5")
    assert [(await each.record()).state.has_begun for each in (first, other, second)] == [False, True, False]

    asked = answer(await chat.slash(white, "move", play="8/5 6/5"))
    await chat.click(white, next(each for each in labels(asked) if "Third" in each), asked)
    assert [(await each.record()).state.has_begun for each in (first, second)] == [False, True]
    await chat.slash(white, "move", play="24/20")
    assert (await first.record()).state.has_begun
    assert len(labels(answer(await chat.slash(white, "resign", what="match")))) == 3, "it asks which"
    assert answer(await chat.click(fourth, "Show the board", first.offer)).ephemeral
    assert "not playing" in private(await chat.click(fourth, labels(await first.board())[0], await first.board()))


async def test_a_run_of_forced_turns_is_told_in_one_message_that_keeps_its_story(server, chat, pair):
    await pair.start()
    both_on_the_bar = Position.of({BAR: 4, 13: 2}, {BAR: 2, 13: 2})
    await pair.arrange((6, 5), (4, 3), (6, 5), position=both_on_the_bar, dice=(2, 1))
    before = len(chat.public())
    await pair.turn()
    [board] = chat.public()[before:]
    story = text(board).splitlines()[:3]
    assert [each.split("**")[1] for each in story if "had only one play" in each] == ["White", "Red", "White"]
    await pair.tap()
    assert text(await pair.board()).splitlines()[:3] == story
    await pair.turn()
    assert text(next(each for each in chat.public() if each.id == board.id)).splitlines()[:3] == story


async def test_a_story_too_long_for_one_message_keeps_its_end(server):
    first, second = (server.member("*" * 31 + each) for each in "_|")
    chat = friends(server, first, second)
    pair = await Pair(server, chat, first, second).start()
    await pair.arrange(*[(2, 1)] * 40, position=Position.of({1: 15}, {1: 15}), dice=(2, 1))
    await pair.turn()
    assert "earlier turns are left out" in text(chat.latest())
    assert "wins the match" in text(chat.latest())


@pytest.mark.both_databases
@pytest.mark.parametrize("way", ["the same button", "the opponent", "the challenge", "the warning", "/board"])
async def test_after_a_failed_post_and_a_restart_anything_brings_the_board(server, chat, pair, way):
    await pair.start()
    await pair.tap("8/5", "6/5")
    old = await pair.board()
    server.fail("POST", "/webhooks/*", 403)
    warning = answer(await pair.tap("Confirm"))
    assert "That is saved" in text(warning)
    await server.restart()
    await server.wait(DAY)
    assert (await pair.record()).is_owed
    assert not (await pair.record()).pause
    await {
        "the same button": lambda: chat.click(server.white, "Confirm", old),
        "the opponent": lambda: chat.click(server.red, "Undo", old),
        "the challenge": lambda: chat.click(server.red, "Show the board", pair.offer),
        "the warning": lambda: chat.click(server.white, "Show the board", warning),
        "/board": lambda: chat.slash(server.white, "board"),
    }[way]()
    assert "**White** played 3-1" in text(chat.latest(server.red))
    await pair.turn()
    assert "**Red** played" in text(chat.latest())


async def test_a_match_whose_start_was_never_posted_begins_at_the_next_press(server, chat, pair):
    offer = answer(await chat.slash(server.white, "challenge"))
    accept = button_id(offer, "Accept")
    server.db.break_after(1)
    server.fail("POST", "/webhooks/*", 403, times=None)
    await chat.click(server.red, "Accept", offer)
    server.db.mend()
    server.env.backend.faults.clear()
    await chat.forge_click(server.red, accept, offer)
    assert "Match 1" in text(chat.public()[1])
    assert "to play" in text(chat.latest())


async def test_an_old_button_brings_the_present_board_and_loses_its_own(server, chat, pair):
    await pair.start()
    old = await pair.board()
    await server.wait(3600)
    await chat.slash(server.white, "move", play="8/5 6/5")
    assert len(pair.live_boards()) == 2, "no token can edit the old one"
    await server.wait(3600)
    result = await chat.click(server.red, "13/10", old)
    assert not answer(result).ephemeral
    assert "**White** played 3-1" in text(chat.latest())
    assert old.id not in pair.live_boards()


async def test_the_second_half_of_a_double_tap_brings_no_second_board(server, chat, pair):
    await pair.start()
    await pair.tap("8/5", "6/5")
    board, before = await pair.board(), len(chat.public())
    confirm = button_id(board, "Confirm")
    await server.restart(timing=replace(TIMING, double_tap_seconds=0.7))
    for _ in range(2):
        await chat.forge_click(server.white, confirm, board)
    assert len(chat.seen_by(server.white)) == before + 1


@pytest.mark.both_databases
async def test_an_idle_match_closes_after_30_days_and_says_so_at_the_next_press(server, chat, pair):
    await pair.start()
    await server.wait(29 * DAY)
    await pair.turn()
    await server.wait(30 * DAY - 1)
    assert not (await pair.record()).state.is_over
    await server.wait(1)
    await server.wait(0)
    assert (await pair.record()).state.is_over
    await chat.click(server.red, labels(await pair.board())[0], await pair.board())
    assert "idle for 30 days" in text(chat.latest(server.red))
    assert not pair.live_boards()


async def test_a_restart_does_not_take_a_chat_for_a_server_that_the_bot_has_left(server):
    chat = foreign_channel(server, server.white, server.red)
    pair = await Pair(server, chat, server.white, server.red).start()
    await server.restart()
    await server.wait(20 * DAY)
    await pair.turn()
    await server.wait(20 * DAY)
    assert not (await pair.record()).pause
    assert not await server.db.value("SELECT count(*) FROM servers")


async def test_a_chats_match_is_unknown_in_a_server_and_in_another_chat(server, chat, pair):
    await (await pair.start()).finish()
    other = friends(server, server.white, server.third)
    for asked in (server.slash(server.white, "export", match=1), other.slash(server.white, "export", match=1)):
        assert "no record of that match" in private(await asked)


@needs_evaluator
async def test_where_answers_are_forced_private_it_says_why_and_the_computer_can_be_played(server):
    chat = foreign_channel(server, server.white, server.red, forced_private=[server.white])
    told = await chat.slash(server.white, "challenge", opponent=server.red)
    assert "to you alone" in private(told)
    server.rolls = {1: (3, 1)}
    await chat.select(server.white, "0", answer(told))
    pair = Pair(server, chat, server.white)
    pair.id = 1
    await pair.turn()
    assert "Computer" in text(await pair.board())
    assert pair.live_boards() == [(await pair.board()).id]
    assert not chat.public()


async def test_someone_whose_answers_are_forced_private_cannot_accept_or_hide_a_board(server):
    chat = foreign_channel(server, server.white, server.red, server.third, forced_private=[server.third])
    offer = answer(await chat.slash(server.white, "challenge"))
    assert "to you alone" in private(await chat.click(server.third, "Accept", offer))
    await chat.click(server.white, "Cancel", offer)
    pair = await Pair(server, chat, server.white, server.red).start()
    await pair.tap("8/5", "6/5")
    old = await pair.board()
    chat.chat.forced_private.add(server.white.id)
    assert "have not posted the board" in private(await pair.tap("Confirm"))
    await chat.click(server.red, "Confirm", old)
    assert "**White** played 3-1" in text(chat.latest())


async def test_rolling_redraws_the_board_in_place(server, chat, pair):
    await pair.start(length=3)
    await pair.arrange((6, 5), phase=Phase.ROLL)
    board = await pair.board()
    await pair.tap("Roll")
    assert (chat.latest().id, "to play **6-5**" in text(chat.latest())) == (board.id, True)
    assert not (await matches.load(server.db, 1)).is_owed


async def test_a_rating_or_a_clock_that_is_asked_for_is_left_out_and_the_challenger_is_told(server, chat):
    assert "has neither" in private(await chat.slash(server.white, "challenge", rated=True, clock="fast"))
    assert "unrated · no clock" in text(chat.latest())


async def test_a_slow_post_that_is_recorded_late_does_not_pass_for_the_present_board(server, pair):
    await pair.start()
    earlier = await boards.latest_frame(server.bot.club, await pair.record())
    await pair.turn()
    await boards.posted(server.bot.club, earlier, 12345)
    assert pair.live_boards() == [(await pair.record()).board_id]


async def test_a_challenge_that_kept_its_buttons_brings_its_match(server, chat):
    install(server, server.red)
    offer = answer(await chat.slash(server.white, "challenge"))
    await server.wait(3600)
    await chat.slash(server.red, "accept")
    await server.wait(10 * DAY)
    before = chat.latest()
    await chat.click(server.red, "Accept", offer)
    assert (chat.latest().id > before.id, text(chat.latest())) == (True, text(before))


async def test_the_end_of_a_game_is_told_with_the_score_above_the_next_games_board(chat, pair):
    await (await pair.start(length=5)).finish()
    assert "Score: 1–0 in a match to 5.\n**Game 2.**" in text(chat.latest())


async def test_where_answers_are_forced_private_a_question_still_closes(server):
    chat = foreign_channel(server, server.white, forced_private=[server.white])
    await chat.click(server.white, "Forget me", answer(await chat.slash(server.white, "forget-me")))
    assert (text(chat.latest(server.white)), labels(chat.latest(server.white))) == (
        "You are forgotten. Thank you for playing.",
        [],
    )


async def test_a_typed_move_that_a_tap_overtakes_is_refused_in_words(server, chat, pair, monkeypatch):
    async def overtake(club, seat, _action):
        await matches.act(
            club, seat.record, Move(seat.color, (3, 1), parse_play(seat.state.position, (3, 1), "24/20").steps)
        )

    await pair.start()
    monkeypatch.setattr("bot.club.study.advice.warning", overtake)
    assert "out of date" in private(await chat.slash(server.white, "move", play="8/5 6/5"))
    assert "**White** played 3-1: `1/5`" in text(chat.latest())
