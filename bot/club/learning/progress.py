"""Which exercises a member has solved, each known by its place in the course."""

from bot.club.context import Club
from bot.club.learning.lessons import COURSE
from bot.model.players import Member
from bot.store.tables import players


async def solved(club: Club, member: Member) -> set[int]:
    bits = await players.solved_exercises(club.db, member.guild_id, member.user_id)
    return {number for number in range(len(COURSE)) if bits >> number & 1}


async def solve(club: Club, member: Member, number: int) -> None:
    async with club.db.transaction() as tx:
        await players.add_solved_exercises(tx, (await players.enrol(tx, member)).id, 1 << number)


def first_unsolved(done: set[int]) -> int:
    """Past the last one, if there is none."""
    return min(set(range(len(COURSE) + 1)) - done)
