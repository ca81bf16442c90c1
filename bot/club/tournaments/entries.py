"""An organiser's say in who plays: entering a player, early or late, and moving one to another division."""

from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.guests import register
from bot.club.questions import Answers, Drop, WhichDivision
from bot.club.tournaments import organising, rulings, seeding, sign_up
from bot.club.tournaments.rulings import Ruling
from bot.model.players import Player, Someone
from bot.model.tournaments import Pairing, Stage, Tournament
from bot.store.tables import players
from bot.store.tables.events import tournaments
from engine.text import say

_MOST_OFFERED = 100


@dataclass(frozen=True, slots=True)
class Lineup:
    event: Tournament
    divisions: list[list[Player]]
    """Those who are still in. Before the start, as they would be seeded now."""
    others: list[Player]
    """Some who could be entered."""


async def lineup(club: Club, home_id: int, tournament_id: int) -> Lineup:
    event = await organising.load(club.db, home_id, tournament_id)
    if event.stage is Stage.SIGN_UP:
        divisions = [[each.player for each in group] for group in await seeding.divisions(club.db, event)]
    else:
        groups = event.format.divisions(event.field)
        divisions = [[event.player(each) for each in group if each not in event.withdrawn] for group in groups]
    playing = {player for group in divisions for player in group}
    known = await players.lately_active(
        club.db, home_id, _MOST_OFFERED + len(playing), with_guests=event.is_over_the_board
    )
    return Lineup(event, divisions, [each for each in known if each not in playing][:_MOST_OFFERED])


async def enter(club: Club, home_id: int, tournament_id: int, who: Someone, answers: Answers) -> Ruling:
    """Someone who has been dropped is reinstated."""
    async with organising.changing(club, home_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, event):
        player = await register.player_of(tx, who)
        rulings.check_not_excluded(player)
        if player.is_guest and not event.is_over_the_board:
            raise Refusal(
                # Translators: {button} is a button's label.
                say(
                    "A guest can play only over the board. Before the start, “{button}” changes the clock.",
                    button=say("Settings"),
                )
            )
        if (number := event.seeding_of(player.id)) in event.withdrawn:
            return await rulings.bring_back(tx, club, event, player, answers)
        if number:
            raise Refusal(say("That player is in this tournament already."))
        entered = sign_up.with_entrant(event, player, club.now())
        if event.stage is Stage.SIGN_UP:
            await tournaments.save(tx, entered)
        else:
            await rounds.progress(tx, club, replace(entered, pairings=_admitting(event, who, answers, club.now())))
    return Ruling(entered, player)


async def move(club: Club, home_id: int, tournament_id: int, who: Someone, answers: Answers) -> Ruling:
    async with organising.changing(club, home_id, tournament_id, Stage.SIGN_UP) as (tx, event):
        entrant = event.entrants[await organising.seeding_of(tx, event, who) - 1]
        groups = await seeding.divisions(tx, event)
        own = next(number for number, group in enumerate(groups, 1) if entrant in group)
        nearest_first = sorted(range(1, len(groups) + 1), key=lambda number: abs(number - own))[1:]
        if not (others := {number: len(groups[number - 1]) for number in nearest_first}):
            raise Refusal(say("That tournament has only one division."))
        moved = replace(entrant, division=answers.among(WhichDivision(entrant.player, others), [*others]))
        await tournaments.save(
            tx, replace(event, entrants=tuple(moved if each == entrant else each for each in event.entrants))
        )
    return Ruling(event, entrant.player, division=moved.division)


async def drop(club: Club, home_id: int, tournament_id: int, player: Player, answers: Answers) -> Ruling:
    """From a menu, where the wrong name is one slip away."""
    event = await organising.load(club.db, home_id, tournament_id)
    under_way = (*event.open_tables, *(each for each in event.pairings if each.is_in_play))
    if any(event.seeding_of(player.id) in each.fixture.sides for each in under_way):
        answers.to(Drop(player))
    return await rulings.remove(club, home_id, tournament_id, player)


def _admitting(event: Tournament, who: Someone, answers: Answers, now: float) -> tuple[Pairing, ...]:
    sign_up.check_not_closed(event, now)
    groups = reversed([*enumerate(event.format.divisions(event.field), 1)])
    sizes = {number: len({*group} - event.withdrawn) for number, group in groups}
    division = answers.among(WhichDivision(who, sizes), [*sizes])
    fixed_rounds = event.called_round if event.is_over_the_board else event.field.last_round
    fixtures = event.format.admitting(event.field, fixed_rounds, division - 1)
    known, kept = {each.fixture: each for each in event.pairings}, set(fixtures or ())
    begun = (*event.open_tables, *(each for each in event.pairings if each.match_id))
    if fixtures is None or any(each.fixture not in kept for each in begun):
        raise Refusal(
            say(
                "There is no place for a latecomer. That takes a round still to be drawn in a Swiss, "
                "a bye whose player has not gone on in a knockout, or a division with room in a league."
            )
        )
    return tuple(known.get(each) or Pairing(each) for each in fixtures)
