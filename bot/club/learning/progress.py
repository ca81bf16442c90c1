"""Which exercises a member has solved, each known by its place in the course."""

from bot.club.context import Club
from bot.club.learning.lessons import COURSE
from bot.model.players import Member, Player
from bot.store.tables import players


async def solved(club: Club, member: Member) -> set[int]:
    player = await players.find(club.db, member.guild_id, member.user_id)
    return _solved_by(player) if player else set()


def has_finished(player: Player) -> bool:
    return len(_solved_by(player)) == len(COURSE)


async def solve(club: Club, member: Member, number: int) -> None:
    async with club.db.transaction() as tx:
        await players.add_solved_exercises(tx, (await players.enrol(tx, member)).id, 1 << number)


def first_unsolved(done: set[int]) -> int:
    """Past the last one, if there is none."""
    return min(set(range(len(COURSE) + 1)) - done)


def _solved_by(player: Player) -> set[int]:
    return {number for number in range(len(COURSE)) if player.solved_exercises >> number & 1}
