"""Cutting into a tournament's course: withdrawals, an organiser's rulings and cancelling."""

from dataclasses import dataclass, replace

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.fixtures import rounds
from bot.club.play import matches
from bot.club.questions import Answers, Overrule, WhichOpponent, WhichRound
from bot.club.standings import results
from bot.club.tournaments import corrections
from bot.club.tournaments.corrections import Revision
from bot.club.tournaments.organising import changing, load, seeding_even_if_out, seeding_of
from bot.model.matches import Meeting
from bot.model.notices import News
from bot.model.players import Member, Player, Someone
from bot.model.tournaments import Pairing, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import notices
from bot.store.tables.events import tournaments
from engine.text import Typed, say

_BEGUN = Stage.RUNNING, Stage.FINISHED


@dataclass(frozen=True, slots=True)
class Ruling:
    event: Tournament
    player: Player
    opponent: Player | None = None
    revision: Revision | None = None
    division: int | None = None


async def leave(club: Club, tournament_id: int, member: Member, stage: Stage) -> None:
    async with changing(club, member.home_id, tournament_id, stage) as (tx, event):
        await withdraw(tx, club, event, event.player(await seeding_of(tx, event, member)).id)


async def withdraw(tx: Transaction, club: Club, event: Tournament, player_id: int) -> None:
    """Give up the matches in progress, and every later one by walkover."""
    if event.stage is Stage.SIGN_UP:
        rest = tuple(each for each in event.entrants if each.player.id != player_id)
        await tournaments.save(tx, replace(event, entrants=rest))
        return
    await rounds.progress(tx, club, rounds.without(event, player_id))
    for pairing in _in_play(event, event.seeding_of(player_id)):
        assert pairing.match_id
        await matches.give_up(tx, club, await matches.load(tx, pairing.match_id), player_id)


async def withdraw_everywhere(tx: Transaction, club: Club, player_id: int) -> list[Tournament]:
    """Gives those that the player was still in."""
    events = await tournaments.active_with(tx, player_id)
    for event in events:
        await withdraw(tx, club, event, player_id)
    return [each for each in events if each.seeding_of(player_id) not in each.withdrawn]


async def remove(club: Club, home_id: int, tournament_id: int, who: Someone) -> Ruling:
    """By an organiser. A match whose players are both removed, one after the other, has no winner."""
    async with changing(club, home_id, tournament_id, Stage.SIGN_UP, *_BEGUN) as (tx, event):
        await _remove(tx, club, event, seeding := await seeding_of(tx, event, who))
    return Ruling(event, event.player(seeding))


async def remove_both(
    club: Club, home_id: int, tournament_id: int, who: Someone, opponent: Someone | None, answers: Answers
) -> Ruling:
    async with changing(club, home_id, tournament_id, *_BEGUN) as (tx, event):
        seeding, rival, pairing = await _meant(tx, event, who, opponent, answers)
        for side in (seeding, rival):
            event = rounds.without(event, event.player(side).id)
        revision = await _rule(tx, club, event, pairing, None, answers)
        for side in (seeding, rival):
            if _in_play(event := await load(tx, home_id, tournament_id), side):
                await _remove(tx, club, event, side)
    return Ruling(event, event.player(seeding), event.player(rival), revision)


async def award(
    club: Club, home_id: int, tournament_id: int, who: Someone, opponent: Someone | None, answers: Answers
) -> Ruling:
    """An organiser gives the player a fixture. Its match, if it has one, is called off or voided."""
    async with changing(club, home_id, tournament_id, *_BEGUN) as (tx, event):
        seeding, rival, pairing = await _meant(tx, event, who, opponent, answers)
        if pairing.fixture.winner == seeding:
            raise Refusal(say("That player has won that fixture already."))
        revision = await _rule(tx, club, event, pairing, seeding, answers)
    return Ruling(event, event.player(seeding), event.player(rival), revision)


async def reinstate(club: Club, home_id: int, tournament_id: int, who: Someone, answers: Answers) -> Ruling:
    """Undo a withdrawal. The fixtures that it cost them are to be played after all."""
    async with changing(club, home_id, tournament_id, *_BEGUN) as (tx, event):
        player = event.player(seeding := await seeding_even_if_out(tx, event, who))
        if seeding not in event.withdrawn:
            raise Refusal(say("That player has not withdrawn from this tournament, or been removed."))
        check_not_excluded(player)
        return await bring_back(tx, club, event, player, answers)


def check_not_excluded(player: Player) -> None:
    if player.is_excluded:
        raise Refusal(
            say("That member is excluded from events here. {exclude} lifts that.", exclude=Typed("/admin exclude"))
        )


async def bring_back(tx: Transaction, club: Club, event: Tournament, player: Player, answers: Answers) -> Ruling:
    event, seeding = rounds.reinstating(event, player.id), event.seeding_of(player.id)
    own = (each for each in event.pairings if seeding in each.fixture.sides and all(each.fixture.sides))
    lost = (each for each in own if each.fixture.is_decided and each.fixture.winner != seeding)
    revised = [rounds.reopened(event, each) for each in lost if each.is_ruled or not each.result_id]
    await corrections.agree(tx, event, revised, answers)
    return Ruling(event, player, revision=await corrections.revise(tx, club, event, revised))


async def cancel(club: Club, home_id: int, tournament_id: int) -> None:
    """Finished matches keep their results; those in progress are called off."""
    async with changing(club, home_id, tournament_id, Stage.SIGN_UP, Stage.RUNNING) as (tx, event):
        await tournaments.save(tx, replace(event, stage=Stage.CANCELLED))
        await notices.add(tx, event.notice(News.CANCELLED))
        for match_id in event.live_match_ids:
            await corrections.call_off(tx, club, match_id)


async def _rule(
    tx: Transaction, club: Club, event: Tournament, pairing: Pairing, winner: int | None, answers: Answers
) -> Revision:
    if pairing.fixture.is_decided:
        answers.to(Overrule(Meeting.of(await matches.load(tx, pairing.result_id)) if pairing.result_id else None))
    revised = [replace(pairing.won_by(winner), match_id=None)]
    await corrections.agree(tx, event, revised, answers)
    return await corrections.revise(tx, club, event, revised)


async def _remove(tx: Transaction, club: Club, event: Tournament, seeding: int) -> None:
    for pairing in event.pairings:
        is_gift = pairing.is_ruled and pairing.fixture.winner == seeding
        if is_gift and pairing.match_id and not _has_played_on(event, pairing):
            await results.strike_out(tx, [pairing.match_id])
            event = rounds.replacing(event, pairing.won_by(None))
    for pairing in _in_play(event, seeding):
        event = rounds.replacing(event, replace(pairing, is_ruled=True))
    await withdraw(tx, club, event, event.player(seeding).id)


def _has_played_on(event: Tournament, pairing: Pairing) -> bool:
    fixture = pairing.fixture
    later = event.format.following(event.field, fixture)
    return any(each.is_decided and all(each.sides) and fixture.winner in each.sides for each in later)


def _in_play(event: Tournament, seeding: int | None) -> list[Pairing]:
    return [each for each in event.pairings if each.is_in_play and seeding in each.fixture.sides]


async def _meant(
    db: Reader, event: Tournament, who: Someone, opponent: Someone | None, answers: Answers
) -> tuple[int, int, Pairing]:
    """The player's seeding, their opponent's, and the fixture between them."""
    seeding = await seeding_of(db, event, who)
    rival = await seeding_even_if_out(db, event, opponent) if opponent else _rival(event, seeding, answers)
    pair = event.player(seeding).id, event.player(rival).id
    if not (theirs := rounds.all_between(event, pair)):
        raise Refusal(say("Those two have no fixture in this tournament."))
    likely = {each.fixture.round: each for each in [each for each in theirs if each.is_in_play] or theirs}
    winners = {number: likely[number].fixture.winner for number in sorted(likely)}
    question = WhichRound({number: event.player(each) if each else None for number, each in winners.items()})
    return seeding, rival, likely[answers.among(question, [*likely])]


def _rival(event: Tournament, seeding: int, answers: Answers) -> int:
    """In their one match in progress, or else in whichever fixture the organiser picks."""
    playing = _in_play(event, seeding)
    own = playing or [each for each in reversed(event.pairings) if seeding in each.fixture.sides]
    rivals = {rival: event.player(rival) for each in own if (rival := each.fixture.opponent(seeding))}
    if not rivals:
        raise Refusal(say("That player has no fixture in this tournament yet."))
    question = WhichOpponent(event.player(seeding), rivals)
    return answers.among(question, [*rivals]) if playing else answers.to(question)
