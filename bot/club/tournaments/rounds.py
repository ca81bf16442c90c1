"""How a tournament moves on. Every way that a match can end decides its fixture or replays it, so none sticks."""

from dataclasses import dataclass, replace
from itertools import pairwise

from bot.club import new_matches
from bot.club.context import Club
from bot.model.matches import MatchRecord
from bot.model.tournaments import Pairing, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import log, matches, tournaments
from engine.actions import Abort, Action, Annul, Cause, Move, TimeOut
from engine.color import ByColor, Color
from engine.events.field import Fixture
from engine.plays import legal_plays


@dataclass(frozen=True, slots=True)
class Sequel:
    """What the end of a match meant for its tournament."""

    winner: Color | None
    """None if the pairing is to be played again, or the tournament was cancelled."""
    withdrawn: tuple[Color, ...]
    is_cancelled: bool


async def sequel_of(db: Reader, record: MatchRecord) -> Sequel | None:
    if not record.tournament_id or not (tournament := await tournaments.get(db, record.tournament_id)):
        return None
    colors = {tournament.seeding_of(record.players[color].id): color for color in Color}
    seeding = next((each.fixture.winner for each in tournament.pairings if each.match_id == record.id), None)
    withdrawn = tuple(color for each, color in colors.items() if each in tournament.withdrawn)
    return Sequel(colors[seeding] if seeding else None, withdrawn, tournament.stage is Stage.CANCELLED)


async def match_ended(tx: Transaction, club: Club, record: MatchRecord, action: Action) -> None:
    """Runs in the transaction of the match's last action."""
    tournament = await tournaments.get(tx, record.tournament_id or 0)
    pairing = pairing_of(tournament, record.id) if tournament else None
    if not tournament or not pairing or pairing.fixture.is_decided:
        return
    if action == Annul(Cause.ADMIN):
        await carry_on(tx, club, reopened(tournament, pairing))
        return
    winner = _winner(record, action)
    if isinstance(action, TimeOut) and not await _has_played(tx, record, action.by):
        tournament = without(tournament, record.players[action.by].id)
    await carry_on(tx, club, decided(tournament, pairing, tournament.seeding_of(record.players[winner].id)))


async def carry_on(tx: Transaction, club: Club, tournament: Tournament) -> None:
    """Settle byes and walkovers, start the matches that can start, finish if nothing is left, and save."""
    while True:
        tournament = adding(tournament, tournament.format.due(tournament.field))
        if not (pairing := _next_to_begin(tournament)):
            break
        tournament = await _begin(tx, club, tournament, pairing)
    if tournament.field.is_settled and not tournament.awaits_draw:
        tournament = replace(tournament, stage=Stage.FINISHED, champion_id=await _champion_id(tx, tournament))
    await tournaments.save(tx, tournament)


def pairing_of(tournament: Tournament, match_id: int) -> Pairing | None:
    """None unless the tournament is running, and the match still stands for one of its fixtures."""
    pairings = tournament.pairings if tournament.stage is Stage.RUNNING else ()
    return next((each for each in pairings if each.match_id == match_id), None)


def adding(tournament: Tournament, fixtures: list[Fixture]) -> Tournament:
    return replace(tournament, pairings=(*tournament.pairings, *map(Pairing, fixtures)))


def decided(tournament: Tournament, pairing: Pairing, winner: int | None) -> Tournament:
    fixture = replace(pairing.fixture, is_decided=True, winner=winner)
    return _replacing(tournament, pairing, replace(pairing, fixture=fixture))


def reopened(tournament: Tournament, pairing: Pairing) -> Tournament:
    old = pairing.fixture
    return _replacing(tournament, pairing, Pairing(Fixture(old.round, old.slot, old.sides)))


def without(tournament: Tournament, player_id: int) -> Tournament:
    entrants = (replace(each, withdrawn=True) if each.player.id == player_id else each for each in tournament.entrants)
    return replace(tournament, entrants=tuple(entrants))


def _next_to_begin(tournament: Tournament) -> Pairing | None:
    """A replay waits for its players to finish their other matches, so that nobody has two clocks running."""
    undecided = [each for each in tournament.pairings if not each.fixture.is_decided]
    busy = {seeding for each in undecided if each.match_id for seeding in each.fixture.sides}
    for pairing in undecided:
        is_walkover = not tournament.withdrawn.isdisjoint(pairing.fixture.sides)
        if not pairing.match_id and (is_walkover or busy.isdisjoint(pairing.fixture.sides)):
            return pairing
    return None


async def _begin(tx: Transaction, club: Club, tournament: Tournament, pairing: Pairing) -> Tournament:
    present = sorted(seeding for seeding in pairing.fixture.sides if seeding and seeding not in tournament.withdrawn)
    if len(present) < 2:
        return decided(tournament, pairing, next(iter(present), None))
    pair = ByColor(tournament.player(present[0]), tournament.player(present[1]))
    length = tournament.format.length(tournament.field, pairing.fixture, tournament.terms.length)
    record = await new_matches.create(
        tx,
        club,
        pair,
        replace(tournament.terms, length=length),
        tournament.venue,
        thread=True,
        tournament_id=tournament.id,
    )
    return _replacing(tournament, pairing, replace(pairing, match_id=record.id))


def _replacing(tournament: Tournament, old: Pairing, new: Pairing) -> Tournament:
    place = old.fixture.place
    return replace(
        tournament, pairings=tuple(new if each.fixture.place == place else each for each in tournament.pairings)
    )


def _winner(record: MatchRecord, action: Action) -> Color:
    """A match that ended with no result is a walkover, or goes to whoever led. White is the higher seed."""
    if record.state.winner:
        return record.state.winner
    if isinstance(action, Abort | TimeOut):
        return action.by.opponent
    return Color.RED if record.state.score.red > record.state.score.white else Color.WHITE


async def _champion_id(tx: Transaction, tournament: Tournament) -> int | None:
    """Nobody wins who has withdrawn, or who never chose a play."""
    for seeding in tournament.format.contenders(tournament.field):
        player = tournament.player(seeding)
        own = (each for each in tournament.pairings if seeding in each.fixture.sides and each.match_id)
        for pairing in () if seeding in tournament.withdrawn else own:
            record = await matches.get(tx, pairing.match_id or 0)
            if record and await _has_played(
                tx, record, Color.WHITE if record.players.white.id == player.id else Color.RED
            ):
                return player.id
    return None


async def _has_played(tx: Transaction, record: MatchRecord, color: Color) -> bool:
    """Whether the player chose any play in this match. Forced ones play themselves, so they show nothing."""
    entries = await log.entries(tx, record)
    return any(
        isinstance(entry.action, Move)
        and entry.action.by is color
        and len(legal_plays(before.state.position, entry.action.dice)) > 1
        for before, entry in pairwise(entries)
    )
