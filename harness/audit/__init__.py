"""Comparing a database with what members sent and what Discord showed them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from bot.model.matches import MatchRecord
from bot.store.database import Reader
from bot.store.tables import log, matches
from harness.audit import places, play, ratings, shown
from harness.audit.kinds import CORRUPT, LOST
from harness.choices import Attempt
from harness.loopback.world import World


class Sender(Protocol):
    attempts: list[Attempt]


async def every_match(db: Reader) -> list[MatchRecord]:
    ids = [row[0] for row in await db.rows("SELECT id FROM matches ORDER BY id")]
    return [record for match_id in ids if (record := await matches.get(db, match_id))]


async def audit(
    db: Reader, discord: World, senders: Iterable[Sender], *, is_sqlite: bool = True
) -> dict[str, list[str]]:
    """A description of each thing that is wrong, under its kind. The bot must be idle or stopped."""
    records = await every_match(db)
    logs = {record.id: await log.entries(db, record) for record in records}
    attempts = defaultdict(list)
    for attempt in (attempt for sender in senders for attempt in sender.attempts):
        attempts[attempt.choice.decision[0]].append(attempt)
    problems = [(LOST, f"match {match_id} is gone") for match_id in attempts.keys() - logs.keys()]
    for record in records:
        checks = (
            play.check_decisions(record, logs[record.id], attempts[record.id]),
            play.check_dice(record, logs[record.id], discord),
            play.check_clock(record),
            places.check_terms(record, discord),
            shown.check_latest_board(record, discord),
        )
        problems += [(kind, f"match {record.id}: {text}") for check in checks for kind, text in check]
    problems += shown.check_history(records, logs, discord)
    problems += shown.check_buttons(records, discord)
    problems += [problem async for problem in ratings.check(db, records, logs)]
    if is_sqlite:
        problems += [(CORRUPT, row[0]) for row in await db.rows("PRAGMA integrity_check") if row[0] != "ok"]
        problems += [(CORRUPT, str(row)) for row in await db.rows("PRAGMA foreign_key_check")]
    found = defaultdict(list)
    for kind, text in problems:
        found[kind].append(text)
    return dict(found)
