"""The last message of a match."""

from bot.chat.messages import routes
from bot.chat.messages.words import DISCS, duration, name, rating_change, series_text, side, signed, void_text
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.club.play.boards import Frame
from bot.club.play.pauses import LONGEST_PAUSE_SECONDS
from bot.club.standings.early import MOST_GAIN
from bot.club.standings.skill import pr_over
from bot.model.results import Result
from engine.actions import Abort, Annul, Cause, TimeOut
from engine.color import ByColor, Color
from engine.text import say

_CAUSES = {
    Cause.NO_ROOM: ": this channel has a match already, and I could not open a thread",
    Cause.PAUSED: f" after {duration(LONGEST_PAUSE_SECONDS)} in which I could not post it",
    Cause.ADMIN: " by an organiser",
    Cause.REPORTED: ", since a result from elsewhere was reported for it",
    Cause.CORRECTED: ", since an earlier result in its tournament was corrected",
}


def finished(frame: Frame, story: str, picture: Picture) -> Post:
    record, state = frame.record, frame.state
    winner = state.winner
    assert winner
    score = f", {state.score[winner]}–{state.score[winner.opponent]}" if state.length > 1 else ""
    lines = [f"### 🏆 {name(record.players[winner])} wins the match{score}"]
    if frame.results[0].void:
        lines = [f"### ~~{name(record.players[winner])} wins the match{score}~~", void_text(frame.results[0])]
    elif record.terms.rated:
        lines += _ratings(frame, winner)
    if frame.tally and not record.against_computer:
        lines.append(
            series_text((name(record.players.white), name(record.players.red)), ByColor(*frame.tally), record.home)
        )
    elif frame.tally:
        wins, losses = frame.tally
        lines.append(f"{name(record.players.white)} against this level: {wins} won, {losses} lost.")
    elif not record.terms.rated:
        lines.append("The match was unrated.")
    lines += [*_withdrawals(frame), *_skill(frame, winner)]
    rows = [
        [
            Button(say("Rematch"), routes.REMATCH(record.id), Style.PRIMARY),
            Button(say("Review"), routes.REVIEW(record.id)),
            Button(say("Replay"), routes.REPLAY(record.id)),
        ],
        [
            Button(say("Verify dice"), routes.VERIFY(record.id)),
            Button(say("Export"), routes.EXPORT(record.id)),
            Button(say("IDs"), routes.MATCH_IDS(record.id, record.seq)),
        ],
    ]
    return Post(
        story,
        picture,
        "\n".join(
            [*lines, f"-# Match {record.id} · The dice were fixed before play, and **Verify dice** checks them."]
        ),
        rows,
    )


def aborted(frame: Frame) -> Post:
    record = frame.record
    verify = [Button(say("Verify dice"), routes.VERIFY(record.id))] if record.start else []
    return Post(aborted_text(frame), rows=[verify])


def aborted_text(frame: Frame) -> str:
    record = frame.record
    match frame.history[-1].action:
        case TimeOut(by) if record.tournament_id:
            winner = side(record, by.opponent)
            text = f"{side(record, by)} did not appear and is withdrawn, so {winner} wins without playing."
        case Abort(by) if record.tournament_id:
            text = f"{side(record, by)} forfeited, so {side(record, by.opponent)} wins without playing."
        case Abort(by):
            text = f"{side(record, by)} called off the match before their first play."
        case TimeOut(by):
            text = f"{side(record, by)} ran out of time before their first play, so the match is called off."
        case action:
            assert isinstance(action, Annul)
            white, red = map(name, record.players.both)
            idle = f", having been idle for {duration(record.terms.pace.turn_seconds)}"
            text = f"Match {record.id}, between {white} and {red}, was called off{_CAUSES.get(action.cause, idle)}."
            text = " ".join([text, *_fate_of_pairing(frame)])
    return f"{text} No ratings change." if record.home.has_ratings else text


def _ratings(frame: Frame, winner: Color) -> list[str]:
    lines = [
        f"{side(frame.record, color)} {rating_change(result)}{_new_rank(result)}"
        for color, result in zip((winner, winner.opponent), frame.results, strict=True)
    ]
    early = f"-# It was given up early. Such wins earn at most {MOST_GAIN} rating points a season from one opponent."
    return [*lines, early] if frame.results[0].early else lines


def _skill(frame: Frame, winner: Color) -> list[str]:
    """Once the analysis is ready. The figures are those of the review."""
    figures = []
    for color, result in zip((winner, winner.opponent), frame.results, strict=True):
        if result.luck_chance is not None and (pr := pr_over([result])) is not None:
            figures.append(f"{DISCS[color]} PR {pr:.1f}, luck {signed(100 * round(result.luck_chance, 3), 0)}%")
    return [f"-# {' · '.join(figures)} · A lower PR is better."] if figures else []


def _new_rank(result: Result) -> str:
    before, after = result.rank_before, result.rank_after
    if not after or after == before:
        return ""
    if not before:
        return f" · enters at rank {after}"
    return f" · {'up' if after < before else 'down'} from rank {before} to {after}"


def _fate_of_pairing(frame: Frame) -> list[str]:
    if not frame.pairing_outcome:
        return []
    if frame.pairing_outcome.winner:
        return [f"In the tournament, it goes to {side(frame.record, frame.pairing_outcome.winner)}."]
    if frame.pairing_outcome.has_lapsed:
        return ["Nobody wins the pairing."]
    return ["The tournament is cancelled." if frame.pairing_outcome.is_cancelled else "The pairing will be made again."]


def _withdrawals(frame: Frame) -> list[str]:
    withdrawn = frame.pairing_outcome.withdrawn if frame.pairing_outcome else ()
    return [f"{side(frame.record, color)} is withdrawn from the tournament." for color in withdrawn]
