"""Positions as IDs, and as numbers that fit in a button."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.words import DISCS, small
from bot.chat.transport.post import Button, Post, Style
from bot.coach.jargon import Jargon
from bot.render.board.scene import BoardStyle, Scene
from engine.color import Color
from engine.dice import dice_text
from engine.formats.positions.ids import Setup, read_id, write_gnubg_id, write_xgid
from engine.stakes import Stakes
from engine.text import Text, Words, joined, laid_out, lines, plural, say, say_as

_SIDES = {Color.WHITE: say_as("a side", "White"), Color.RED: say_as("a side", "Red")}


def pack(setup: Setup) -> tuple[int, int, int]:
    """The GNU ID, and the two things about beavers that it cannot hold."""
    plain = write_gnubg_id(replace(setup, beavers=0))
    return int.from_bytes(plain.encode()), int(setup.stakes.beavers), setup.beavers


def unpack(code: int, may_beaver: int, beavers: int) -> Setup:
    setup = read_id(abs(code).to_bytes(code.bit_length() // 8 + 1).decode(errors="replace"))
    return replace(setup, stakes=replace(setup.stakes, beavers=bool(may_beaver)), beavers=beavers % 3)


def ids_button(setup: Setup) -> Button:
    # Translators: the codes that stand for a position, such as its XGID.
    return Button(say("IDs"), routes.IDS(*pack(setup)))


def ids_text(setup: Setup) -> Words:
    """Each in a block of its own, which a phone copies with one tap."""
    return lines(
        say("XGID, for eXtreme Gammon"),
        f"```\n{write_xgid(setup)}\n```",
        say("GNU Backgammon ID"),
        f"```\n{write_gnubg_id(setup)}\n```",
    )


def question_text(setup: Setup) -> Text:
    side = laid_out("{} **{}**", DISCS[setup.to_act], _SIDES[setup.to_act])
    if setup.is_over:
        return say("The game is over.")
    if setup.resignation:
        points = setup.resignation * setup.stakes.cube.value
        # Translators: {side} is White or Red, in the nominative.
        return plural(
            "{side} is offered a resignation worth {count} point.",
            "{side} is offered a resignation worth {count} points.",
            points,
            side=side,
        )
    if setup.doubled:
        # Translators: {side} is White or Red, in the nominative.
        return say("{side} has been doubled. Take or pass?", side=side)
    if setup.dice:
        # Translators: {side} is White or Red, in the nominative, and {roll} is such as "6-2".
        return say("{side} to play **{roll}**.", side=side, roll=dice_text(setup.dice))
    # Translators: {side} is White or Red, in the nominative.
    return say("{side} is about to roll.", side=side)


def stakes_text(stakes: Stakes) -> Words:
    if stakes.length:
        # Translators: {white} and {red} are the two sides' scores.
        return plural(
            "White {white}, Red {red} in a match to {count} point",
            "White {white}, Red {red} in a match to {count} points",
            stakes.length,
            white=stakes.score.white,
            red=stakes.score.red,
        )
    # Translators: these are the rules in force, as in "Money play · Jacoby rule · beavers".
    rules = [
        say("Money play"),
        say("Jacoby rule") if stakes.jacoby else None,
        say("beavers") if stakes.beavers else None,
    ]
    return joined(" · ", rules)


def jargon_of(setup: Setup) -> Jargon:
    """What any page about that decision relies on."""
    stakes = setup.stakes
    uses = {
        Jargon.NOTATION: bool(setup.dice),
        Jargon.CUBE: not setup.dice,
        Jargon.CRAWFORD: stakes.crawford,
        Jargon.MONEY_PLAY: not stakes.length,
        Jargon.JACOBY: stakes.jacoby,
        Jargon.BEAVER: stakes.beavers,
    }
    return Jargon(sum(term for term, is_used in uses.items() if is_used))


def scene_to_decide(setup: Setup, style: BoardStyle) -> Scene:
    """With the side that must decide at the bottom."""
    return replace(Scene.of_setup(setup, style), bottom=setup.to_act)


def position_doors(setup: Setup) -> list[Button]:
    best = Button(say("Best play") if setup.dice else say("Cube action"), routes.BEST(*pack(setup)), Style.PRIMARY)
    return [ids_button(setup)] if setup.why_no_analysis() else [best, ids_button(setup)]


def position_post(setup: Setup, style: BoardStyle) -> Post:
    picture = board_picture(Scene.of_setup(setup, style))
    return Post(lines(question_text(setup), small(stakes_text(setup.stakes))), picture, rows=[position_doors(setup)])
