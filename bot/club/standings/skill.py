"""How well members play, as opposed to how often they win."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.coach.analysis import TurnAnalysis
from bot.coach.review import PR_SCALE, Review
from bot.model.matches import MatchRecord
from bot.model.notices import News, Notice
from bot.model.results import Result
from bot.model.standings import Season
from bot.model.study.topics import Topic
from bot.store.database import Transaction
from bot.store.tables import notices
from bot.store.tables.ratings import results, standings
from engine.color import ByColor, Color
from engine.transcript import Turn

RECENT_MATCHES = 20
FEWEST_DECISIONS = 100

Losses = dict[Topic, float]


def pr_over(graded: Iterable[Result], fewest_decisions: int = 1) -> float | None:
    played = [(each.decisions or 0, each.equity_lost or 0) for each in graded]
    decisions = sum(count for count, _ in played)
    return PR_SCALE * sum(lost for _, lost in played) / decisions if decisions >= fewest_decisions else None


def losses_by_topic(turns: Iterable[Turn], findings: Iterable[TurnAnalysis], plans: Iterable[Topic]) -> ByColor[Losses]:
    losses: ByColor[Losses] = ByColor(defaultdict(float), defaultdict(float))
    for turn, finding, plan in zip(turns, findings, plans, strict=True):
        for color, topic, grade in (
            (turn.by, plan, finding.play),
            (turn.by, Topic.CUBE, finding.double),
            (turn.by.opponent, Topic.CUBE, finding.answer),
        ):
            if grade and grade.loss:
                losses[color][topic] += grade.loss
    return losses


def weaknesses(newest_first: Sequence[Result]) -> list[tuple[Topic, float]]:
    """Each topic's share of what was lost in recent matches, the largest first."""
    total: Losses = defaultdict(float)
    for result in newest_first[:RECENT_MATCHES]:
        for name, loss in json.loads(result.topic_losses or "{}").items():
            total[Topic(name)] += loss
    return sorted(((topic, loss / sum(total.values())) for topic, loss in total.items()), key=lambda each: -each[1])


async def record(tx: Transaction, match: MatchRecord, review: Review, losses: ByColor[Losses]) -> None:
    for result in await results.of_match(tx, match.id):
        color = Color.WHITE if match.players.white.id == result.player_id else Color.RED
        player, by_name = review.players[color], {topic.value: round(loss, 4) for topic, loss in losses[color].items()}
        graded = replace(
            result,
            decisions=player.decisions,
            equity_lost=player.equity_lost,
            luck=player.luck,
            luck_chance=player.luck_chance,
            topic_losses=json.dumps(by_name),
        )
        await results.set_performance(tx, graded)
        await refresh(tx, Season(result.home_id, result.season), result.player_id)
        if result.won and match.place.takes_unprompted_posts:
            await notices.add(tx, Notice(match.home_id, News.RESULT_CHANGED, match.id))


async def refresh(tx: Transaction, season: Season, player_id: int) -> None:
    """Work out the PR that the player stands at again."""
    recent = await results.last_graded(tx, season, player_id, RECENT_MATCHES)
    await standings.set_pr(tx, season, player_id, pr_over(recent, FEWEST_DECISIONS))
