"""A tournament over the board: calling its rounds, and the tables that wait for a result."""

from dataclasses import replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.tournaments import organising
from bot.model.players import Member
from bot.model.tournaments import Pairing, Stage, Tournament
from engine.text import Typed, say


async def call_round(club: Club, home_id: int, tournament_id: int, number: int) -> None:
    async with organising.changing(club, home_id, tournament_id, Stage.RUNNING) as (tx, event):
        if number <= event.called_round:
            # Translators: to call a round is to announce its pairings at a club night.
            raise Refusal(say("Round {number} has been called already.", number=number))
        if not event.next_round:
            raise Refusal(
                # Translators: {button} is a button's label.
                say("Some tables have no result yet. Press “{button}” to see which.", button=say("Enter a result"))
            )
        await rounds.progress(tx, club, replace(event, called_round=event.next_round))


def to_report(event: Tournament, member: Member, *, is_organiser: bool) -> list[Pairing]:
    """The open fixtures that the member may give a result for. Their own come first, and then the latest round's."""
    organising.check_stage(event, Stage.RUNNING)

    def is_own(pairing: Pairing) -> bool:
        return any(side and event.player(side).user_id == member.user_id for side in pairing.fixture.sides)

    def order(pairing: Pairing) -> tuple[int, ...]:
        since = event.called_round - pairing.fixture.round
        return since < 0, abs(since), not is_own(pairing), pairing.fixture.slot

    if not (found := [each for each in event.pairings if each.is_unstarted and (is_organiser or is_own(each))]):
        raise Refusal(
            # Translators: a table is where two players sit at a club night.
            say("No table waits for a result. To correct one, use {result}.", result=Typed("/result"))
            if is_organiser
            else say(
                "You have no match here that waits for a result. To correct one, use {result}.", result=Typed("/result")
            )
        )
    return sorted(found, key=order)
