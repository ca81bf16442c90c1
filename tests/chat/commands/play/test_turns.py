import pytest

from bot.demo.stage import menus_of
from engine import Position, parse_play
from engine.color import Color
from engine.match import Phase
from tests.support.club import button_id, labels, private, text


def steps(message):
    return [label for label in labels(message) if "/" in label]


async def suggestions(server, typed, member=None):
    choices = await (member or server.white).autocomplete(server.channel, "move", "play", typed)
    return [choice["name"] for choice in choices]


async def test_move_answers_with_the_next_board_and_pings_the_opponent(server):
    await server.start((3, 1), (6, 5))
    await server.wait(60)
    answer = (await server.slash(server.white, "move", play="8/5 6/5")).response
    assert not answer.ephemeral
    assert f"{server.red.mention} to play **6-5**" in text(answer)
    assert "Red" in answer.attachments[0].description
    assert server.pinged() == [server.red.id]


@pytest.mark.both_databases
async def test_a_slow_move_is_acknowledged_privately_and_its_board_follows(server):
    await server.start()
    server.db.delay_seconds = 1.1
    result = await server.slash(server.white, "move", play="8/5 6/5")
    assert result.response.ephemeral
    assert not result.deferred
    assert [(each.ephemeral, len(each.attachments)) for each in result.followups] == [(False, 1)]


async def test_autocomplete_narrows_and_every_label_parses(server):
    await server.start((2, 2))
    await server.arrange(dice=(2, 2))
    everything = await suggestions(server, "")
    assert len(everything) == 25
    for label in everything:
        assert str(parse_play((await server.state()).position, (2, 2), label)) == label
    await server.arrange(dice=(3, 1))
    assert set(await suggestions(server, "8-5 6")) == {"8/5 6/5"}
    assert (await suggestions(server, "６/５ 8/5"))[0] == "8/5 6/5"
    assert set(await suggestions(server, "13")) == {"13/9", "24/23 13/10", "13/10 8/7", "13/10 6/5"}
    assert await suggestions(server, "nonsense") == await suggestions(server, "", server.red) == []


async def test_an_incomplete_play_is_finished_with_a_button(server):
    await server.start()
    result = await server.slash(server.white, "move", play="8/5")
    assert "A 1 is left to play" in private(result)
    assert set(labels(result.response)) == {"24/23 8/5", "8/7 8/5", "8/5 6/5", "8/4"}
    await server.click(server.white, "8/5 6/5", result.response)
    assert "`17/20 19/20`" in text(server.latest())
    assert not labels(result.response)
    assert not labels(server.public()[-2])


async def test_taps_redraw_in_place_and_nothing_is_final_before_confirm(server):
    await server.start()
    before, first = await server.record(), server.latest()
    untouched = await first.attachments[0].read()
    await server.click(server.white, "13/10")
    assert await server.latest().attachments[0].read() != untouched
    assert steps(server.latest()) == ["24/23", "10/9", "8/7", "6/5"]
    await server.click(server.white, "10/9")
    assert labels(server.latest())[:2] == ["Confirm", "Undo"]
    await server.click(server.white, "Undo")
    await server.click(server.white, "Undo")
    assert (server.latest().id, labels(server.latest())) == (first.id, labels(first))
    assert await server.record() == before


async def test_confirm_is_answered_by_the_next_board_and_the_old_one_loses_its_buttons(server):
    await server.start()
    for label in ("8/5", "6/5", "Confirm"):
        result = await server.click(server.white, label)
    old, new = server.public()[-2:]
    assert (labels(old), len(old.attachments)) == ([], 1)
    assert (result.response.id, result.followups) == (new.id, [])


async def test_over_twenty_steps_become_one_menu_a_die(server):
    await server.start()
    await server.arrange(position=Position.of(dict.fromkeys(range(8, 23), 1), {1: 15}), dice=(2, 1))
    twos, ones = menus_of(server.latest())
    assert (len(twos.options), len(ones.options)) == (15, 15)
    await server.white.select(server.latest(), [twos.options[0].value], custom_id=twos.custom_id)
    assert "`22/20`" in text(server.latest())


async def test_roll_redraws_the_same_message(server):
    await server.start((3, 1), (6, 5), length=3)
    await server.slash(server.white, "move", play="8/5 6/5")
    waiting = server.latest()
    await server.click(server.red, "Roll")
    assert server.latest().id == waiting.id
    assert "`17/20 19/20`" in text(server.latest())
    assert "to play **6-5**" in text(server.latest())


async def test_a_blocked_turn_is_a_line_and_a_forced_turn_a_board(server):
    await server.start()
    await server.arrange((6, 6), (2, 1), position=Position.of({6: 5, 13: 10}, {25: 1, 6: 14}), dice=(2, 1))
    before = len(server.public())
    await server.slash(server.white, "move", play="13/10")
    assert len(server.public()) == before + 1
    assert "rolled 6-6 and could not move" in text(server.latest())

    await server.arrange((6, 5), (2, 1), position=Position.of({6: 5, 13: 10}, {6: 15}), dice=(2, 1))
    await server.slash(server.white, "move", play="13/10")
    forced, waiting = server.public()[-2:]
    assert "only one play is legal" in text(forced)
    assert forced.attachments
    assert not labels(forced)
    assert "<@" not in text(forced)
    assert "played 6-5: `19/24 19/off`" in text(waiting)


@pytest.mark.parametrize(
    ("who", "command", "options", "reason"),
    [
        ("red", "move", {"play": "8/5 6/5"}, "your opponent's turn"),
        ("third", "move", {"play": "8/5 6/5"}, "not playing"),
        ("third", "resign", {}, "not playing"),
        ("white", "move", {"play": "13/12 13/10"}, "The 12-point is blocked."),
        ("white", "move", {"play": "@everyone"}, "does not read as a move"),
        ("white", "roll", {}, "already rolled"),
        ("white", "double", {}, "1-point match has no cube"),
        ("white", "accept", {}, "No double, resignation or challenge"),
    ],
)
async def test_a_mistaken_command_is_answered_privately_and_changes_nothing(server, who, command, options, reason):
    await server.start()
    before = await server.record()
    assert reason in private(await server.slash(getattr(server, who), command, **options))
    assert await server.record() == before


async def test_commands_in_a_channel_without_a_match_say_so(server):
    for command in ("roll", "double", "board", "resign"):
        assert "no match in this channel" in private(await server.slash(server.white, command))


async def test_wrong_stale_and_forged_clicks_change_nothing(server):
    await server.start()
    before = await server.record()
    assert "opponent's turn" in private(await server.click(server.red, "8/5"))
    assert "not playing" in private(await server.click(server.third, "8/5"))
    for forged, reason in {
        "confirm:1:1:83": "dice left to play",
        "confirm:1:1:246:245": "no 6 to play",
        "confirm:9:1:83:61": "no record",
        "confirm:x": "no longer works",
        "roll:1": "no longer works",
        "unknown": "no longer works",
    }.items():
        assert reason in private(await server.forge_click(server.white, forged))
    assert await server.record() == before

    await server.click(server.white, "8/5")
    await server.click(server.white, "6/5")
    confirm = button_id(server.latest(), "Confirm")
    await server.click(server.white, "Confirm")
    moved = await server.record()
    assert "out of date" in private(await server.forge_click(server.white, confirm.replace("83", "133")))
    assert await server.record() == moved


async def test_an_unexpected_error_is_logged_and_answered_and_the_board_follows(server, monkeypatch, caplog):
    await server.start()
    server.errors_expected = True
    with monkeypatch.context() as patch:
        patch.setattr("bot.chat.messages.pictures.draw_board", lambda *_: 1 / 0)
        assert "Something went wrong" in private(await server.slash(server.white, "move", play="8/5 6/5"))
    assert "ZeroDivisionError" in caplog.text
    await server.wait(60)
    assert "`17/20 19/20`" in text(server.latest())


async def test_board_reposts_and_takes_the_buttons_from_the_old_one(server):
    await server.start()
    await server.slash(server.white, "board")
    old, new = server.public()[-2:]
    assert not labels(old)
    assert "8/5" in labels(new)


async def test_anyone_elses_board_leaves_a_half_made_play_alone_and_pings_nobody(server):
    await server.start()
    await server.click(server.white, "8/5")
    await server.slash(server.red, "board")
    live, copy = server.public()[-2:]
    assert "`8/5`" in text(live)
    assert copy.attachments
    assert labels(copy) == ["Give time"]
    assert server.pinged() == []


async def test_decline_asks_before_passing_if_it_could_mean_a_challenge(server):
    await server.start(length=5)
    await server.arrange(phase=Phase.ROLL)
    await server.slash(server.white, "double")
    await server.slash(server.third, "challenge", opponent=server.red)
    assert private(await server.slash(server.red, "decline")) == "Pass, and lose 1 point?"


async def test_passing_asks_first(server):
    await server.start(length=5)
    await server.arrange(phase=Phase.ROLL)
    await server.click(server.white, "Double")
    question = await server.click(server.red, "Pass…")
    assert private(question) == "Pass, and lose 1 point?"
    assert (await server.state()).phase is Phase.DOUBLED
    await server.click(server.red, "Pass", question.response)
    assert (await server.state()).score.white == 1


async def test_resigning_before_the_first_play_is_free(server):
    await server.start()
    await server.slash(server.red, "resign", what="match")
    assert "called off" in text(server.latest())
    assert "Nobody has finished" in text((await server.slash(server.red, "leaderboard")).response)


async def test_a_resignation_is_offered_refused_and_conceded_by_taps(server):
    await server.start(length=7)
    await server.arrange()
    await server.wait(60)
    choices = (await server.click(server.white, "Resign…")).response
    await server.click(server.white, "Offer a single game (1 point)", choices)
    assert server.pinged() == [server.red.id]
    assert "for your opponent" in private(await server.click(server.white, "Accept resignation"))
    await server.click(server.red, "Refuse")
    assert (await server.state()).to_act is Color.WHITE
    choices = (await server.click(server.white, "Resign…")).response
    await server.click(server.white, "Concede a backgammon (3 points)", choices)
    assert (await server.state()).score.red == 3
