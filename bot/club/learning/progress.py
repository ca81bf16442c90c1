"""Which exercises a person has solved, in whichever home. They are stored by name, and given by their places."""

from collections.abc import Sequence

from bot.club.context import Club
from bot.club.learning.exercises import Exercise
from bot.model.players import Member, Player
from bot.store.tables import people, players


async def solved(club: Club, user_id: int, course: Sequence[Exercise]) -> set[int]:
    names = await people.solved_exercises(club.db, user_id)
    return {number for number, exercise in enumerate(course) if exercise.name in names}


async def has_finished(club: Club, player: Player, course: Sequence[Exercise]) -> bool:
    return player.user_id is not None and len(await solved(club, player.user_id, course)) == len(course)


async def solve(club: Club, member: Member, exercise: Exercise) -> None:
    async with club.writing(member.home) as tx:
        await players.enrol(tx, member)  # A person is kept only while some home knows them.
        await people.add_solved_exercise(tx, member.user_id, exercise.name)


def first_unsolved(done: set[int]) -> int:
    """Past the last one, if there is none."""
    return min(set(range(len(done) + 1)) - done)
