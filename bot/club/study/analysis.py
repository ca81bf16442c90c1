"""Analysing matches turn by turn as they are played, and keeping the findings."""

from collections.abc import Iterator, Mapping

from bot.club.context import Club
from bot.club.fixtures import rounds
from bot.club.play.matches import load
from bot.club.standings import skill
from bot.club.study import practice
from bot.coach.analysis import TurnAnalysis
from bot.coach.process.ration import NOBODY
from bot.coach.review import review
from bot.model.matches import Entry, MatchRecord
from bot.model.players import Member
from bot.store.tables import log
from bot.store.tables.study import analyses
from bot.store.tables.study.analyses import TurnKey
from engine.transcript import Transcript, Turn, transcribe

BATCH_TURNS = 10
"""How much is done, and committed, before another match has its go."""


async def analyse_batch(club: Club, match_id: int, asker: Member | None) -> int:
    """Analyse a batch of the match's finished turns, and return how many remain. It counts against any `asker`."""
    coach, member = (club.coach_in(asker.home), asker.user_id) if asker else (club.coach, NOBODY)
    record = await load(club.db, match_id)
    if record.analysed_seq == record.seq:
        return 0
    entries = await log.entries(club.db, record, after=await log.game_start(club.db, record, record.analysed_seq) - 1)
    first_game = entries[0].state.game
    done = await analyses.of_match(club.db, record.id, first_game)
    due = [(key, turn) for key, turn in _keyed_turns(_transcribe(record, entries), first_game) if key not in done]
    if due and not record.state.is_over and _is_unfinished(record, due[-1][1]):
        due.pop()
    found = {key: (await coach.analyse(turn, member=member)).to_json() for key, turn in due[:BATCH_TURNS]}
    left = len(due) - len(found)
    whole = await with_findings(club, record, found) if record.state.is_over and not left else None
    turns = whole[0].turns if whole else []
    plans = await coach.game_plans((each.position for each in turns), member=member) if turns else []
    async with club.writing(record.home) as tx:
        await analyses.save(tx, record, found)
        if not left and await analyses.mark_analysed(tx, record) and whole:
            transcript, findings = whole
            reviewed = review(transcript, findings)
            await skill.record(tx, record, reviewed, skill.losses_by_topic(turns, findings, plans))
            await rounds.match_analysed(tx, club, record)
            # Read again, because a player may have been forgotten meanwhile.
            await practice.collect(tx, await load(tx, match_id), reviewed, findings, club.now())
    return left


async def with_findings(
    club: Club, record: MatchRecord, unsaved: Mapping[TurnKey, str] | None = None
) -> tuple[Transcript, list[TurnAnalysis]]:
    """The whole match, and a finding for each turn. One that is not analysed yet gets an empty finding."""
    transcript = await transcript_of(club, record)
    stored = {**await analyses.of_match(club.db, record.id), **(unsaved or {})}
    return transcript, [
        TurnAnalysis.from_json(stored[key]) if key in stored else TurnAnalysis(0.5, 0.5)
        for key, _ in _keyed_turns(transcript)
    ]


async def transcript_of(club: Club, record: MatchRecord) -> Transcript:
    return _transcribe(record, await log.entries(club.db, record))


def _transcribe(record: MatchRecord, entries: list[Entry]) -> Transcript:
    return transcribe(record.terms.length, ((entry.action, entry.state) for entry in entries))


def _keyed_turns(transcript: Transcript, first_game: int = 1) -> Iterator[tuple[TurnKey, Turn]]:
    for number, game in enumerate(transcript.games, first_game):
        for index, turn in enumerate(game.turns):
            yield (number, index), turn


def _is_unfinished(record: MatchRecord, turn: Turn) -> bool:
    """Whether the last turn so far is the one that is still being played."""
    return turn.play is None and turn.by is record.state.on_roll
