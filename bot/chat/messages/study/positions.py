"""Positions as IDs, and as numbers that fit in a button."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.words import DISCS, count
from bot.chat.transport.post import Button, Post, Style
from bot.render.board.scene import BoardStyle, Scene
from engine.dice import dice_text
from engine.formats.ids import Setup, read_id, write_gnubg_id, write_xgid


def pack(setup: Setup) -> tuple[int, int, int]:
    """The GNU ID, and the two things about beavers that it cannot hold."""
    plain = write_gnubg_id(replace(setup, beavers=0))
    return int.from_bytes(plain.encode()), int(setup.stakes.beavers), setup.beavers


def unpack(code: int, may_beaver: int, beavers: int) -> Setup:
    setup = read_id(abs(code).to_bytes(code.bit_length() // 8 + 1).decode(errors="replace"))
    return replace(setup, stakes=replace(setup.stakes, beavers=bool(may_beaver)), beavers=beavers % 3)


def ids_button(setup: Setup) -> Button:
    return Button("IDs", routes.IDS(*pack(setup)))


def ids_text(setup: Setup) -> str:
    """Each in a block of its own, which a phone copies with one tap."""
    return (
        f"XGID, for eXtreme Gammon\n```\n{write_xgid(setup)}\n```\nGNU Backgammon ID\n```\n{write_gnubg_id(setup)}\n```"
    )


async def position_post(setup: Setup, style: BoardStyle) -> Post:
    stakes, who = setup.stakes, f"{DISCS[setup.to_act]} **{setup.to_act.value.title()}**"
    if setup.is_over:
        question = "The game is over."
    elif setup.resignation:
        question = f"{who} is offered a {setup.resignation.name.lower()}."
    elif setup.doubled:
        question = f"{who} to take or pass."
    else:
        question = f"{who} to play **{dice_text(setup.dice)}**." if setup.dice else f"{who} on roll."
    rules = ["Money play", *["Jacoby rule"] * stakes.jacoby, *["beavers"] * stakes.beavers]
    if stakes.length:
        rules = [f"{stakes.score.white}–{stakes.score.red} in a match to {count(stakes.length, 'point')}"]
    best = Button("Best play" if setup.dice else "Cube action", routes.BEST(*pack(setup)), Style.PRIMARY)
    buttons = [ids_button(setup)] if setup.why_no_analysis() else [best, ids_button(setup)]
    return Post(
        f"{question}\n-# {' · '.join(rules)}", await board_picture(Scene.of_setup(setup, style)), rows=[buttons]
    )
