"""One turn of a finished match, with buttons to step through the others."""

from dataclasses import replace
from itertools import accumulate

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.study.positions import ids_button
from bot.chat.messages.study.review import remark
from bot.chat.messages.words import count, side
from bot.chat.transport.post import Button, Post, Style
from bot.club.study.archive import Replay
from bot.render.board.scene import BoardStyle, Scene
from engine.dice import dice_text
from engine.formats.ids import Setup
from engine.transcript import Turn


async def page(replay: Replay, index: int, style: BoardStyle) -> Post:
    record, games, turns = replay.record, replay.transcript.games, replay.transcript.turns
    index = max(0, min(index, len(turns) - 1))
    starts = [0, *accumulate(len(game.turns) for game in games)]
    number = sum(start <= index for start in starts)
    game, turn = games[number - 1], turns[index]
    lines = [f"-# Match {record.id} · game {number} · turn {index - starts[number - 1] + 1} of {len(game.turns)}"]
    lines += _deeds(replay, turn)
    lines += [f"🎓 {side(record, each.by)} {remark(each)}" for each in replay.mistakes if each.turn_index == index]
    if index == starts[number] - 1 and game.winner:
        lines.append(f"{side(record, game.winner)} wins {count(game.points, 'point')}.")
    setup = Setup(turn.position, turn.by, turn.play_stakes, turn.dice, doubled=turn.doubled and not turn.taken)
    scene = Scene.of_setup(setup, replace(style, own_side_bottom=False))
    picture = await board_picture(scene.after(turn.play) if turn.play else scene)

    later_mistakes = [each.turn_index for each in replay.mistakes if each.turn_index > index]
    targets = {
        "⏮ Game": max((start for start in starts if start < index), default=None),
        "◀": index - 1 if index else None,
        "▶": index + 1 if index + 1 < len(turns) else None,
        "Game ⏭": min(starts[number], len(turns) - 1) if index + 1 < len(turns) else None,
        "Next mistake": min(later_mistakes, default=None),
    }
    # The last number keeps two buttons with the same target apart.
    buttons = [
        Button(
            label,
            routes.REPLAY_PAGE(record.id, target or 0, key),
            Style.PRIMARY if label == "▶" else Style.PLAIN,
            disabled=target is None,
        )
        for key, (label, target) in enumerate(targets.items())
    ]
    return Post("\n".join(lines), picture, rows=[buttons[:4], [buttons[4], ids_button(setup)]])


def _deeds(replay: Replay, turn: Turn) -> list[str]:
    who, other = side(replay.record, turn.by), side(replay.record, turn.by.opponent)
    lines = []
    if turn.doubled:
        answer = {True: f", and {other} took", False: f", and {other} passed", None: ""}[turn.taken]
        lines.append(f"{who} doubled to {turn.stakes.cube.value * 2}{answer}.")
    if turn.dice:
        roll = dice_text(turn.dice)
        lines.append(f"{who} played {roll}: `{turn.play}`" if turn.play else f"{who} rolled {roll} and did not move.")
    return lines
