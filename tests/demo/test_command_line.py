"""Typed commands and their suggestions, against the bot's real commands."""

import asyncio

import pytest

from bot.demo.commands.catalogue import Choice
from bot.demo.commands.command_line import read
from bot.demo.commands.suggestions import suggest
from bot.demo.errors import PageRefusal
from tests.demo.scene import seeded_demo, visit


@pytest.fixture(scope="module")
def commands():
    async def of_an_organiser():
        async with seeded_demo() as demo:
            return visit(demo, 1).commands

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(of_an_organiser())


async def plays(_command, _option, typed):
    return [Choice(each, each, each) for each in ("24/13", "13/7 13/8") if each.startswith(typed)]


@pytest.mark.parametrize(
    ("line", "name", "options"),
    [
        ("/help", "help", {}),
        ("  /HELP ", "help", {}),
        ("/move 24/13", "move", {"play": "24/13"}),
        ("/move play: 8/5  6/5 ", "move", {"play": "8/5  6/5"}),
        ("/preferences confirm:False", "preferences", {"confirm": False}),
        ("/preferences Confirm: no pings:on", "preferences", {"confirm": False, "pings": True}),
        ("/challenge @Player 5 3 False", "challenge", {"opponent": "Player 5", "length": 3, "rated": False}),
        ("/challenge length:3 player 5", "challenge", {"opponent": "Player 5", "length": 3}),
        ("/challenge beginner", "challenge", {"level": "beginner"}),
        ("/tournament  create round robin 1", "tournament create", {"format": "round robin", "length": 1}),
        (
            "/tournament create starts:tomorrow 19:00 name:Cup: final swiss length:1",
            "tournament create",
            {"starts": "tomorrow 19:00", "name": "Cup: final swiss", "length": 1},
        ),
        ('/admin season "a ends:b" tomorrow', "admin season", {"name": "a ends:b", "ends": "tomorrow"}),
        (
            "/tournament rule Player 4 is removed with their opponent",
            "tournament rule",
            {"member": "Player 4", "ruling": "is removed with their opponent"},
        ),
        ("/position 4HPwATDgc/ABMA:cAkAAAAAAAAA", "position", {"id": "4HPwATDgc/ABMA:cAkAAAAAAAAA"}),
        ("/position XGID:-b--:0:0", "position", {"id": "XGID:-b--:0:0"}),
        ("/admin puzzle #backgammon 9", "admin puzzle", {"channel": "backgammon", "hour": 9}),
        ("/admin champion Champion", "admin champion", {"role": "Champion"}),
        ('/review file:"a b.mat"', "review", {"file": ("a b.mat", b"content")}),
    ],
)
def test_options_are_named_or_in_order(commands, line, name, options):
    command, values = read(line, commands, ("a b.mat", b"content"))
    assert (command.name, {key: getattr(each, "name", each) for key, each in values.items()}) == (name, options)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/", "Pick a command"),
        ("/hlep", "Did you mean /help?"),
        ("/tournament creat swiss", "/tournament create"),
        ("/xyzzy", "no command /xyzzy"),
        ("/move", "needs a value for play"),
        ("/move play:", "play"),
        ("/help me", "no use for “me”"),
        ("/challenge @Player 9", "no member “@Player 9”"),
        ("/challenge lenght:3", "“lenght:3” fits no option"),
        ("/challenge length:three", "a whole number from 1 to"),
        ("/challenge length:0", "a whole number from 1 to"),
        ("/challenge length:" + "9" * 50, "a whole number from 1 to"),
        ("/challenge 3 length:5", "length only once"),
        ("/challenge opponent:Nobody", "@Player 1, @Player 2"),
        ("/challenge rated: length:3", "True, False"),
        ("/tournament create swis", "“swis” fits no option"),
        ("/tournament create name:" + "x" * 200, "characters"),
        ("/review file:match.mat", "pick file from the suggestions"),
    ],
)
def test_a_slip_is_told_what_to_change(commands, line, advice):
    with pytest.raises(PageRefusal) as refusal:
        read(line, commands)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("/", "/accept "),
        ("/lear", "/learn "),
        ("/create", "/tournament create "),
        ("/tournament s", "/tournament show "),
        ("/mov", "/move play:"),
        ("/move ", "/move play:24/13 "),
        ("/move 13", "/move play:13/7 13/8 "),
        ("/challenge ", "/challenge opponent:"),
        ("/challenge le", "/challenge length:"),
        ("/challenge Player ", "/challenge opponent:@Player 1 "),
        ("/challenge 3 opponent:5", "/challenge 3 opponent:@Player 5 "),
        ("/challenge opponent:@Player 5 ", "/challenge opponent:@Player 5 length:"),
        ("/challenge level:wor", "/challenge level:world-class "),
        ("/preferences confirm:", "/preferences confirm:True "),
        ("/tournament create name:Cup st", "/tournament create name:Cup starts:"),
        ("/review fi", "/review file:"),
        ("/help ", None),
        ("/xyzzy", None),
    ],
)
async def test_commands_then_options_then_values_are_suggested(commands, line, first):
    offer = await suggest(line, commands, plays)
    assert next((each.line for each in offer.suggestions), None) == first


async def test_enter_picks_only_while_no_command_is_named(commands):
    assert (await suggest("/lear", commands, plays)).completes_name
    assert not (await suggest("/learn", commands, plays)).completes_name
