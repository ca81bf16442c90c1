"""Positions as IDs, and as numbers that fit in a button."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.words import DISCS, count
from bot.chat.transport.post import Button, Post, Style
from bot.coach.jargon import Jargon
from bot.render.board.scene import BoardStyle, Scene
from engine.dice import dice_text
from engine.formats.positions.ids import Setup, read_id, write_gnubg_id, write_xgid
from engine.stakes import Stakes
from engine.text import say


def pack(setup: Setup) -> tuple[int, int, int]:
    """The GNU ID, and the two things about beavers that it cannot hold."""
    plain = write_gnubg_id(replace(setup, beavers=0))
    return int.from_bytes(plain.encode()), int(setup.stakes.beavers), setup.beavers


def unpack(code: int, may_beaver: int, beavers: int) -> Setup:
    setup = read_id(abs(code).to_bytes(code.bit_length() // 8 + 1).decode(errors="replace"))
    return replace(setup, stakes=replace(setup.stakes, beavers=bool(may_beaver)), beavers=beavers % 3)


def ids_button(setup: Setup) -> Button:
    return Button(say("IDs"), routes.IDS(*pack(setup)))


def ids_text(setup: Setup) -> str:
    """Each in a block of its own, which a phone copies with one tap."""
    return (
        f"XGID, for eXtreme Gammon\n```\n{write_xgid(setup)}\n```\nGNU Backgammon ID\n```\n{write_gnubg_id(setup)}\n```"
    )


def question_text(setup: Setup) -> str:
    who = f"{DISCS[setup.to_act]} **{setup.to_act.value.title()}**"
    if setup.is_over:
        return "The game is over."
    if setup.resignation:
        return f"{who} is offered a resignation worth {count(setup.resignation * setup.stakes.cube.value, 'point')}."
    if setup.doubled:
        return f"{who} has been doubled. Take or pass?"
    return f"{who} to play **{dice_text(setup.dice)}**." if setup.dice else f"{who} is about to roll."


def stakes_text(stakes: Stakes) -> str:
    if stakes.length:
        return f"White {stakes.score.white}, Red {stakes.score.red} in a match to {count(stakes.length, 'point')}"
    return " · ".join(["Money play", *["Jacoby rule"] * stakes.jacoby, *["beavers"] * stakes.beavers])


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
    best = Button("Best play" if setup.dice else "Cube action", routes.BEST(*pack(setup)), Style.PRIMARY)
    return [ids_button(setup)] if setup.why_no_analysis() else [best, ids_button(setup)]


def position_post(setup: Setup, style: BoardStyle) -> Post:
    picture = board_picture(Scene.of_setup(setup, style))
    return Post(f"{question_text(setup)}\n-# {stakes_text(setup.stakes)}", picture, rows=[position_doors(setup)])
