"""Comparing a database with what members sent and what Discord showed them."""

from collections import Counter, defaultdict
from functools import partial

from bot.store.tables import log, matches, results
from engine.actions import Move
from engine.color import Color
from engine.dice import commitment, roll
from engine.match import Match
from engine.rating import Rating, rate
from engine.rules import apply, automatic_action
from harness.boards import Board, decision_of, read_board

KINDS = (
    "acknowledged decisions lost",
    "decisions applied twice, or never sent",
    "rolls or boards changed",
    "latest boards never posted",
    "results not rated exactly once",
    "integrity faults",
)
LOST, REPEATED, CHANGED, UNPOSTED, MISRATED, CORRUPT = KINDS


async def audit(db, discord, tables):
    """A description of each thing that is wrong, under its kind. The bot must be idle or stopped."""
    found = defaultdict(list)
    records = [await matches.get(db, row[0]) for row in await db.rows("SELECT id FROM matches ORDER BY id")]
    logs = {record.id: await log.entries(db, record) for record in records}
    attempts = defaultdict(list)
    for attempt in (attempt for table in tables for attempt in table.attempts):
        attempts[attempt.match_id].append(attempt)
    problems = [(LOST, f"match {match_id} is gone") for match_id in attempts.keys() - logs.keys()]
    for record in records:
        checks = (
            _check_decisions(record, logs[record.id], attempts[record.id]),
            _check_dice(record, logs[record.id], discord),
            _check_latest_board(record, discord),
        )
        problems += [(kind, f"match {record.id}: {text}") for check in checks for kind, text in check]
    problems += _check_boards_shown(records, logs, discord)
    problems += [problem async for problem in _check_ratings(db, records)]
    problems += [(CORRUPT, row[0]) for row in await db.rows("PRAGMA integrity_check") if row[0] != "ok"]
    problems += [(CORRUPT, str(row)) for row in await db.rows("PRAGMA foreign_key_check")]
    for kind, text in problems:
        found[kind].append(text)
    return dict(found)


def _check_decisions(record, entries, attempts):
    dice, state, made = partial(roll, record.seed, record.salt), Match(record.terms.length), set()
    for entry in entries:
        action = entry.action
        if action != automatic_action(state, dice) and not record.players[action.by].level:
            result = entry.state.seen_by(action.by) if isinstance(action, Move) else None
            made.add(_decision(record.players[action.by].user_id, entry.seq - 1, type(action).__name__, result))
        state = apply(state, action)
        if state != entry.state:
            yield CORRUPT, f"replaying the log differs at {entry.seq}"
    if state != record.state or [entry.seq for entry in entries] != list(range(1, record.seq + 1)):
        yield CORRUPT, "the log does not lead to the snapshot"
    sent = [_decision(each.interaction.user.id, each.seq, each.name, each.result) for each in attempts]
    acknowledged = Counter(key for key, each in zip(sent, attempts, strict=True) if each.interaction.succeeded)
    yield from ((LOST, str(decision)) for decision in acknowledged.keys() - made)
    yield from ((REPEATED, str(decision)) for decision in made - set(sent))
    yield from ((REPEATED, f"{decision} was confirmed {n} times") for decision, n in acknowledged.items() if n > 1)


def _decision(user_id, seq, name, result):
    """A member may resign the match at any point, even one whose board they have not been shown."""
    return user_id, None if name == "ResignMatch" else seq, name, result


def _check_dice(record, entries, discord):
    if record.salt not in discord.messages or commitment(record.seed) not in discord.messages[record.salt].text:
        yield CHANGED, "its seed is not the one that its start message promised"
    rolled = [
        dice
        for action in (entry.action for entry in entries if not isinstance(entry.action, Move))
        for dice in getattr(action, "rolls", [action.dice] if hasattr(action, "dice") else [])
    ]
    if rolled != [roll(record.seed, record.salt, number) for number in range(1, len(rolled) + 1)]:
        yield CHANGED, "its dice do not follow from its seed"


def _check_latest_board(record, discord):
    message = discord.messages.get(record.board_id)
    board = message and read_board(message)
    if record.state.is_over:
        is_shown = board and message.routed_to("rematch") and board == _board_of(record.state, board.viewer)
    else:
        is_shown = board and decision_of(message) == (record.id, record.seq)
    if not is_shown or message.channel.id != record.channel_id:
        yield UNPOSTED, f"posted {record.posted_seq} of {record.seq}"


def _check_boards_shown(records, logs, discord):
    """Every position and roll that was ever on show is in the log, at the very place if its buttons name one."""
    states = defaultdict(set)
    for record in records:
        states[record.channel_id] |= {_board_of(entry.state, color) for entry in logs[record.id] for color in Color}
    for channel in discord.channels.values():
        for message in channel.history:
            if not (board := read_board(message)) or board.is_draft:
                continue
            if decision := decision_of(message):
                entries = logs.get(decision[0], [])[decision[1] - 1 : decision[1]]
                is_logged = entries and board == _board_of(entries[0].state, board.viewer)
            else:
                is_logged = board in states[channel.id]
            if not is_logged:
                yield CHANGED, f"message {message.id} showed {board}"


async def _check_ratings(db, records):
    ratings, played = defaultdict(Rating), Counter()
    for record in sorted(records, key=lambda record: record.finished_at or 0):
        stored, winner = await results.of_match(db, record.id), record.state.winner
        ids = [record.players[color].id for color in (winner, winner.opponent)] if winner else []
        if [result.player_id for result in stored] != ids:
            yield MISRATED, f"match {record.id} has the results {stored}"
        elif ids and record.terms.rated:
            after = rate(ratings[ids[0]], ratings[ids[1]], record.terms.length)
            ratings.update(zip(ids, after, strict=True))
            played.update(ids)
            if [result.rating_after for result in stored] != [rating.points for rating in after]:
                yield MISRATED, f"match {record.id} was rated {stored}"
    for player_id in {player.id for record in records for player in record.players.both}:
        standing = await db.row("SELECT rating, wins + losses FROM standings WHERE player_id = ?", player_id)
        if tuple(standing or (Rating().points, 0)) != (ratings[player_id].points, played[player_id]):
            yield MISRATED, f"player {player_id} stands at {standing}"


def _board_of(state, viewer):
    return Board(viewer, state.seen_by(viewer), state.dice and (max(state.dice), min(state.dice)), False)
