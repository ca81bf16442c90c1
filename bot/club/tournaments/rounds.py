"""How a tournament moves on. Every way that a match can end decides its fixture or replays it, so none sticks."""

from dataclasses import dataclass, replace
from itertools import pairwise

from bot.club import new_matches
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.tournaments import organising
from bot.model.matches import MatchRecord
from bot.model.notices import News, Notice
from bot.model.players import Player
from bot.model.tournaments import Pairing, Stage, Tournament
from bot.store.database import Reader, Transaction
from bot.store.tables import log, matches, notices
from bot.store.tables.events import champion_roles, tournaments
from bot.store.tables.ratings import results
from engine.actions import Abort, Action, Annul, Cause, Move, TimeOut
from engine.color import ByColor, Color
from engine.events.field import Fixture
from engine.plays import legal_plays

ANALYSIS_SECONDS = 24 * 3600
"""How long a title waits for a match's analysis. One that comes later corrects it."""


@dataclass(frozen=True, slots=True)
class Sequel:
    """What the end of a match meant for its tournament."""

    winner: Color | None
    """None if the pairing is to be played again or has lapsed, or the tournament was cancelled."""
    withdrawn: tuple[Color, ...]
    is_cancelled: bool
    has_lapsed: bool
    """Nobody wins the pairing: both players were removed, or it is too late to start it again."""


async def sequel_of(db: Reader, record: MatchRecord) -> Sequel | None:
    if not record.tournament_id or not (tournament := await tournaments.get(db, record.tournament_id)):
        return None
    colors = {tournament.seeding_of(record.players[color].id): color for color in Color}
    theirs = [each for each in tournament.pairings if set(each.fixture.sides) == colors.keys()]
    theirs = [each for each in theirs if record.id in (each.match_id, each.former_id)] or theirs
    # A replay or a reported result takes the match's place in its pairing, under a later number.
    fixture = next((each.fixture for each in theirs if max(each.match_id or 0, each.former_id or 0) >= record.id), None)
    fixture = fixture or (theirs[-1].fixture if theirs and not theirs[-1].match_id else None)
    winner = colors[fixture.winner] if fixture and fixture.winner else None
    withdrawn = tuple(color for each, color in colors.items() if each in tournament.withdrawn)
    has_lapsed = bool(fixture and fixture.is_decided and not winner)
    return Sequel(winner, withdrawn, tournament.stage is Stage.CANCELLED, has_lapsed)


async def match_ended(tx: Transaction, club: Club, record: MatchRecord, action: Action) -> None:
    """Runs in the transaction of the match's last action."""
    tournament = await tournaments.get(tx, record.tournament_id or 0)
    pairing = pairing_of(tournament, record.id) if tournament else None
    if not tournament or not pairing or pairing.fixture.is_decided:
        return
    if action == Annul(Cause.ADMIN):
        await carry_on(tx, club, replacing(tournament, reopened(tournament, pairing)))
        return
    winner = _winner(record, action)
    if isinstance(action, TimeOut) and not await _has_played(tx, record, action.by):
        tournament = without(tournament, record.players[action.by].id)
    won = pairing.won_by(tournament.seeding_of(record.players[winner].id), record.state.final_points)
    await carry_on(tx, club, replacing(tournament, won))


async def match_analysed(tx: Transaction, club: Club, record: MatchRecord) -> None:
    """Runs in the transaction that stores its players' PR."""
    tournament = await tournaments.get(tx, record.tournament_id) if record.tournament_id else None
    if tournament and tournament.format.counts_skill and await organising.is_correctable(tx, tournament):
        await carry_on(tx, club, tournament)


async def carry_on(tx: Transaction, club: Club, tournament: Tournament) -> Tournament:
    """Settle byes and walkovers, start the matches that can start, finish if nothing is left, and save.

    Whether it is over, and who has won, is worked out afresh each time. So a correction can reopen it.
    """
    is_compared = tournament.stage is Stage.FINISHED or tournament.is_over_the_board
    before = await tournaments.get(tx, tournament.id) if is_compared else None
    tournament = await tournaments.with_skill(tx, replace(tournament, stage=Stage.RUNNING, champion_id=None))
    due = tournament.format.foreseen if tournament.is_over_the_board else tournament.format.due
    if tournament.is_closed(club.now()):
        lapsed = (
            each.won_by(None) if each.is_unstarted and not each.is_reported else each for each in tournament.pairings
        )
        tournament = replace(tournament, pairings=tuple(lapsed))
    while True:
        tournament = _without_the_barred(adding(tournament, due(tournament.field)))
        if not (pairing := _next_to_begin(tournament)):
            break
        tournament = replacing(tournament, await _begun(tx, club, tournament, pairing))
    news = News.ENDED if tournament.ended_at is None else News.CORRECTED
    if tournament.field.is_settled and not (tournament.awaits_draw or await _awaits_analysis(tx, club, tournament)):
        champion_id, ended_at = await _champion_id(tx, tournament), tournament.ended_at or club.now()
        tournament = replace(tournament, stage=Stage.FINISHED, champion_id=champion_id, ended_at=ended_at)
    await tournaments.save(tx, tournament)
    if _outcome(tournament) != _outcome(before):
        await _owe_news(tx, tournament, news, before.champion if before else None)
    if before and _has_round_news(tournament, before):
        await _owe_once(tx, tournament.notice(News.ROUND))
    return tournament


async def start_fixture(tx: Transaction, club: Club, tournament_id: int, player_ids: tuple[int, int]) -> int:
    """For two players who have agreed to play theirs now. Gives the match's id."""
    tournament, pairing = await waiting_fixture(tx, club, tournament_id, player_ids)
    begun = await _begun(tx, club, tournament, pairing)
    await tournaments.save(tx, replacing(tournament, begun))
    return begun.match_id or 0


async def waiting_fixture(
    db: Reader, club: Club, tournament_id: int, player_ids: tuple[int, int]
) -> tuple[Tournament, Pairing]:
    tournament = await tournaments.get(db, tournament_id)
    is_online = tournament and tournament.format.players_arrange and not tournament.is_over_the_board
    if tournament and is_online and not tournament.is_closed(club.now()):
        unstarted = [each for each in open_between(tournament, player_ids) if each.is_unstarted]
        if unstarted:
            return tournament, min(unstarted, key=lambda each: each.is_reported)
    raise Refusal("You two have no such fixture left to start. `/tournament play` lists those that you have.")


def open_between(tournament: Tournament, player_ids: tuple[int, int]) -> list[Pairing]:
    """What these two have yet to settle, whether or not it is among the tournament's pairings yet."""
    seedings = {tournament.seeding_of(each) or 0 for each in player_ids}
    if tournament.stage is not Stage.RUNNING or not tournament.withdrawn.isdisjoint(seedings):
        return []
    known = {each.fixture: each for each in tournament.pairings}
    return [known.get(each) or Pairing(each) for each in tournament.format.fixtures_between(tournament.field, seedings)]


def settled_between(tournament: Tournament, player_ids: tuple[int, int]) -> list[Pairing]:
    """The latest first."""
    seedings = {tournament.seeding_of(each) or 0 for each in player_ids}
    return [
        each
        for each in reversed(tournament.pairings)
        if each.fixture.is_decided and set(each.fixture.sides) == seedings
    ]


def all_between(tournament: Tournament, player_ids: tuple[int, int]) -> list[Pairing]:
    """Those that are open first."""
    return [*open_between(tournament, player_ids), *settled_between(tournament, player_ids)]


def pairing_of(tournament: Tournament, match_id: int) -> Pairing | None:
    """None unless the tournament is running, and the match still stands for one of its fixtures."""
    pairings = tournament.pairings if tournament.stage is Stage.RUNNING else ()
    return next((each for each in pairings if each.match_id == match_id), None)


def adding(tournament: Tournament, fixtures: list[Fixture]) -> Tournament:
    return replace(tournament, pairings=(*tournament.pairings, *map(Pairing, fixtures)))


def reopened(tournament: Tournament, pairing: Pairing) -> Pairing:
    """Without its match or result. If a player is out, that leaves a walkover."""
    return _walked_over(tournament, Pairing(pairing.fixture.reopened(), former_id=pairing.former_id))


def replacing(tournament: Tournament, new: Pairing) -> Tournament:
    """With `new` in its fixture's place."""
    pairings = {each.fixture.place: each for each in (*tournament.pairings, new)}
    return replace(tournament, pairings=tuple(pairings.values()))


def without(tournament: Tournament, player_id: int) -> Tournament:
    return _marked(tournament, player_id, withdrawn=True)


def reinstating(tournament: Tournament, player_id: int) -> Tournament:
    return _marked(tournament, player_id, withdrawn=False)


def _marked(tournament: Tournament, player_id: int, *, withdrawn: bool) -> Tournament:
    entrants = (
        replace(each, withdrawn=withdrawn) if each.player.id == player_id else each for each in tournament.entrants
    )
    return replace(tournament, entrants=tuple(entrants))


def _without_the_barred(tournament: Tournament) -> Tournament:
    """A correction can give a fixture to someone who was forgotten, or excluded, after the tournament had ended."""
    barred = {at for at, each in enumerate(tournament.entrants, 1) if not (each.withdrawn or each.player.may_compete)}
    for seeding in barred:
        if any(each.is_unstarted and seeding in each.fixture.sides for each in tournament.pairings):
            tournament = without(tournament, tournament.player(seeding).id)
    return tournament


def _next_to_begin(tournament: Tournament) -> Pairing | None:
    """A replay waits for its players to finish their other matches, so that nobody has two clocks running."""
    undecided = [each for each in tournament.pairings if not each.fixture.is_decided]
    busy = {seeding for each in undecided if each.match_id for seeding in each.fixture.sides}
    absent, is_automatic = {None, *tournament.withdrawn}, tournament.starts_matches
    for pairing in undecided:
        sides = pairing.fixture.sides
        if not pairing.match_id and (not absent.isdisjoint(sides) or (is_automatic and busy.isdisjoint(sides))):
            return pairing
    return None


async def _begun(tx: Transaction, club: Club, tournament: Tournament, pairing: Pairing) -> Pairing:
    if (walkover := _walked_over(tournament, pairing)).fixture.is_decided:
        return walkover
    pair = ByColor(*map(tournament.player, sorted(filter(None, pairing.fixture.sides))))
    record = await new_matches.create(
        tx,
        club,
        pair,
        replace(tournament.terms, length=tournament.length_of(pairing.fixture)),
        tournament.venue,
        thread=True,
        tournament_id=tournament.id,
        break_until=tournament.break_until,
    )
    return replace(pairing, match_id=record.id)


def _walked_over(tournament: Tournament, pairing: Pairing) -> Pairing:
    """As it is, if both of its players are there."""
    present = set(filter(None, pairing.fixture.sides)) - tournament.withdrawn
    return pairing if len(present) == 2 else pairing.won_by(next(iter(present), None))


def _outcome(tournament: Tournament | None) -> object:
    """All that the announcement of its end says."""
    is_over = tournament and tournament.stage is Stage.FINISHED
    return (tournament.champion_id, tournament.format.moves(tournament.field)) if tournament and is_over else None


async def _awaits_analysis(db: Reader, club: Club, tournament: Tournament) -> bool:
    waiting = await results.played_here(db, tournament.unanalysed) if tournament.unanalysed else {}
    return any(win.finished_at > club.now() - ANALYSIS_SECONDS for win, _ in waiting.values())


def _has_round_news(tournament: Tournament, before: Tournament) -> bool:
    """Over the board: whether anyone has a new table to go to, or the last table has just finished."""
    if not tournament.is_over_the_board or tournament.stage is not Stage.RUNNING or tournament.is_draw_due:
        return False
    seated, earlier = ({each.fixture for each in state.open_tables} for state in (tournament, before))
    return bool(seated - earlier if seated else earlier)


async def _owe_news(tx: Transaction, tournament: Tournament, news: News, former: Player | None) -> None:
    await _owe_once(tx, tournament.notice(news, [former] if former else []), News.ENDED, News.CORRECTED)
    if tournament.champion != former:
        await champion_roles.owe(tx, tournament.venue.guild_id, tournament.id)


async def _owe_once(tx: Transaction, notice: Notice, *alike: News) -> None:
    if not await notices.is_untold(tx, notice.guild_id, notice.subject_id, notice.news, *alike):
        await notices.add(tx, notice)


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
        own = (each for each in tournament.pairings if seeding in each.fixture.sides)
        for pairing in () if seeding in tournament.withdrawn else own:
            # A fixture that they were awarded has lost its match.
            match_id = pairing.match_id or (pairing.former_id if pairing.fixture.winner == seeding else None)
            record = await matches.get(tx, match_id) if match_id else None
            if record and await _has_played(
                tx, record, Color.WHITE if record.players.white.id == player.id else Color.RED
            ):
                return player.id
    return None


async def _has_played(tx: Transaction, record: MatchRecord, color: Color) -> bool:
    """Whether the player chose any play in this match. Forced ones play themselves, so they show nothing."""
    entries = await log.entries(tx, record)
    return record.is_reported or any(
        isinstance(entry.action, Move)
        and entry.action.by is color
        and len(legal_plays(before.state.position, entry.action.dice)) > 1
        for before, entry in pairwise(entries)
    )
