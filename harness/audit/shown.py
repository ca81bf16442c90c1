"""Whether the boards in Discord's channels are the ones that the database accounts for."""

from collections import defaultdict
from collections.abc import Iterator

from bot.model.matches import Entry, MatchRecord
from engine.color import Color
from engine.match import Match
from harness.audit.kinds import CHANGED, STRAY, UNPOSTED, Problem
from harness.boards import Board, decision_of, read_board
from harness.loopback.payloads import Message
from harness.loopback.world import World


def check_latest_board(record: MatchRecord, discord: World) -> Iterator[Problem]:
    message = discord.messages.get(record.board_id or 0)
    if not message or message.channel.id != record.channel_id or not _is_latest(message, record):
        yield UNPOSTED, f"posted {record.posted_seq} of {record.seq}"


def _is_latest(message: Message, record: MatchRecord) -> bool:
    if record.state.is_over and not record.state.winner:
        return not message.controls  # A match that is called off ends without a picture.
    if not (board := read_board(message)):
        return False
    if record.state.is_over:
        return bool(message.routed_to("rematch")) and board == _board_of(record.state, board.viewer)
    return decision_of(message) == (record.id, record.seq)


def check_history(records: list[MatchRecord], logs: dict[int, list[Entry]], discord: World) -> Iterator[Problem]:
    """Every position and roll that was ever on show is in the log, at the very place if its buttons name one."""
    states: defaultdict[int | None, set[Board]] = defaultdict(set)
    for record in records:
        states[record.channel_id] |= {_board_of(entry.state, color) for entry in logs[record.id] for color in Color}
    for channel in discord.channels.values():
        for message in channel.history:
            board = read_board(message)
            if not board and any(each.startswith("board-") for each in message.files):
                yield CHANGED, f"message {message.id} has a board that cannot be read: {message.alt_texts}"
            if not board or board.is_draft:
                continue
            if decision := decision_of(message):
                entries = logs.get(decision[0], [])[decision[1] - 1 : decision[1]]
                is_logged = any(board == _board_of(entry.state, board.viewer) for entry in entries)
            else:
                is_logged = board in states[channel.id]
            if not is_logged:
                yield CHANGED, f"message {message.id} showed {board}"


def check_buttons(records: list[MatchRecord], discord: World) -> Iterator[Problem]:
    """Only a match's latest board may ask for a decision, wherever the bot can come back to an old one."""
    latest = {record.id: record.board_id for record in records}
    for channel in (each for each in discord.channels.values() if each.is_in_bots_server):
        for message in channel.messages:
            if (decision := decision_of(message)) and latest.get(decision[0]) != message.id:
                yield STRAY, f"match {decision[0]}: message {message.id} still asks for decision {decision[1]}"


def _board_of(state: Match, viewer: Color) -> Board:
    return Board(viewer, state.seen_by(viewer), state.dice and (max(state.dice), min(state.dice)), False)
