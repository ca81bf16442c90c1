"""Whether the knockout's draw, its matches and its announcement all follow from who won each match."""

from collections.abc import AsyncIterator

from bot.model.matches import MatchRecord
from bot.store.database import Reader
from harness.audit.kinds import Problem
from harness.loopback.world import World
from harness.storm import posts

MISDRAWN = "faults in the bracket"


async def check(db: Reader, records: list[MatchRecord], discord: World) -> AsyncIterator[Problem]:
    """For a storm's one tournament: it has no consolation, and nobody withdraws or is ruled on."""
    seeds = {row[0]: row[1] for row in await db.rows("SELECT player_id, seed FROM entrants")}
    unplaced = {record.id: record for record in records if record.tournament_id}
    rows = await db.rows("SELECT round, slot, first_seed, second_seed, winner_seed, match_id FROM fixtures")
    fixtures = {(row[0], row[1]): tuple(row)[2:] for row in rows}
    rounds = (len(seeds) - 1).bit_length()
    # Each seed meets the weakest one left, and the strongest have the byes.
    due = [{seed, 2**rounds + 1 - seed} & set(seeds.values()) for seed in range(1, 2**rounds // 2 + 1)]
    drawn = [set(fixtures.get((1, slot), ())[:2]) - {None} for slot in range(len(due))]
    if sorted(map(sorted, drawn)) != sorted(map(sorted, due)):
        yield MISDRAWN, f"round 1 pairs the seeds {drawn}"
        return
    due, champion = drawn, None
    for number in range(1, rounds + 1):
        through = []
        for slot, pair in enumerate(due):
            *sides, named, match_id = fixtures.pop((number, slot), (None,) * 4)
            if record := unplaced.pop(match_id, None):
                champion = record.state.winner and record.players[record.state.winner]
                played, won = {seeds.get(each.id) for each in record.players.both}, champion and seeds.get(champion.id)
            else:
                played, won = {named}, named  # Right only for a bye.
            if (set(sides) - {None}, played, named) != (pair, pair, won):
                found = f"{sides} were drawn, {played} played, {won} won and {named} went on"
                yield MISDRAWN, f"round {number}, slot {slot} is for the seeds {pair}, but {found}"
            through.append(won)
        due = [set(through[slot : slot + 2]) for slot in range(0, len(through), 2)]
    if fixtures or unplaced:
        yield MISDRAWN, f"the draw has no place for the fixtures {list(fixtures)} or the matches {list(unplaced)}"
    if (crowned := await db.value("SELECT champion_id FROM tournaments")) != (champion and champion.id):
        yield MISDRAWN, f"player {crowned} is the champion, and did not win the final"
    for message in posts.copies(discord).get((posts.WINNER, ()), ()):
        if not champion or f"<@{champion.user_id}>" not in message.text:
            yield MISDRAWN, f"the final's winner is not in the announcement {message.text!r}"
