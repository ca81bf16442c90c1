"""The last message of a match."""

from bot.chat.messages import routes
from bot.chat.messages.words import DISCS, name, rating_change, series_text, side, small, void_text
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.club.play.boards import Frame
from bot.club.play.pauses import LONGEST_PAUSE_SECONDS
from bot.club.standings.early import MOST_GAIN
from bot.club.standings.skill import pr_over
from bot.model.matches import MatchRecord
from bot.model.results import Result
from engine.actions import Abort, Annul, Cause, TimeOut
from engine.color import ByColor, Color
from engine.text import (
    Number,
    Percent,
    Text,
    Words,
    joined,
    laid_out,
    lines,
    plural,
    say,
    sentences,
)

_DAY = 24 * 3600


def finished(frame: Frame, story: Words, picture: Picture) -> Post:
    record, winner = frame.record, frame.state.winner
    assert winner
    # Translators: Verify dice is a button, so call it what you do there. Fixed means decided, not rigged.
    fairness = say("The dice were fixed before play, and **Verify dice** checks them.")
    footer = lines(
        _result(frame, winner),
        _tally(frame),
        *_withdrawals(frame),
        _skill(frame, winner),
        small(joined(" · ", [say("Match {number}", number=record.id), fairness])),
    )
    rows = [
        [
            Button(say("Rematch"), routes.REMATCH(record.id), Style.PRIMARY),
            # Translators: the coach's analysis of the match.
            Button(say("Review"), routes.REVIEW(record.id)),
            # Translators: to watch the match again, move by move; not to play again.
            Button(say("Replay"), routes.REPLAY(record.id)),
        ],
        [
            Button(say("Verify dice"), routes.VERIFY(record.id)),
            Button(say("Export"), routes.EXPORT(record.id)),
            Button(say("IDs"), routes.MATCH_IDS(record.id, record.seq)),
        ],
    ]
    return Post(story, picture, footer, rows)


def aborted(frame: Frame) -> Post:
    record = frame.record
    verify = [Button(say("Verify dice"), routes.VERIFY(record.id))] if record.start else []
    return Post(aborted_text(frame), rows=[verify])


def aborted_text(frame: Frame) -> Words:
    record = frame.record
    match frame.history[-1].action:
        case TimeOut(by) if record.tournament_id:
            text: Words = say(
                "{name} did not appear and is withdrawn, so {winner} wins without playing.",
                name=side(record, by),
                winner=side(record, by.opponent),
            )
        case Abort(by) if record.tournament_id:
            text = say(
                "{name} forfeited, so {winner} wins without playing.",
                name=side(record, by),
                winner=side(record, by.opponent),
            )
        case Abort(by):
            text = say("{name} called off the match before their first play.", name=side(record, by))
        case TimeOut(by):
            text = say(
                "{name} ran out of time before their first play, so the match is called off.", name=side(record, by)
            )
        case action:
            assert isinstance(action, Annul)
            text = sentences(_annulment(record, action.cause), _fate_of_pairing(frame))
    return sentences(text, say("No ratings change.")) if record.home.has_ratings else text


def _annulment(record: MatchRecord, cause: Cause) -> Text:
    white, red = map(name, record.players.both)
    match cause:
        case Cause.NO_ROOM:
            return say(
                "Match {number}, between {white} and {red}, was called off: this channel has a match already, "
                "and I could not open a thread.",
                number=record.id,
                white=white,
                red=red,
            )
        case Cause.IDLE:
            return plural(
                "Match {number}, between {white} and {red}, was called off, having been idle for {count} day.",
                "Match {number}, between {white} and {red}, was called off, having been idle for {count} days.",
                record.terms.pace.turn_seconds // _DAY,
                number=record.id,
                white=white,
                red=red,
            )
        case Cause.PAUSED:
            return plural(
                "Match {number}, between {white} and {red}, was called off after {count} day "
                "in which I could not post it.",
                "Match {number}, between {white} and {red}, was called off after {count} days "
                "in which I could not post it.",
                LONGEST_PAUSE_SECONDS // _DAY,
                number=record.id,
                white=white,
                red=red,
            )
        case Cause.ADMIN:
            return say(
                "Match {number}, between {white} and {red}, was called off by an organiser.",
                number=record.id,
                white=white,
                red=red,
            )
        case Cause.REPORTED:
            return say(
                "Match {number}, between {white} and {red}, was called off, "
                "since a result from elsewhere was reported for it.",
                number=record.id,
                white=white,
                red=red,
            )
        case Cause.CORRECTED:
            return say(
                "Match {number}, between {white} and {red}, was called off, "
                "since an earlier result in its tournament was corrected.",
                number=record.id,
                white=white,
                red=red,
            )


def _result(frame: Frame, winner: Color) -> Words:
    state, who = frame.state, name(frame.record.players[winner])
    if state.length > 1:
        score = f"{state.score[winner]}–{state.score[winner.opponent]}"
        heading = say("{name} wins the match, {score}", name=who, score=score)
    else:
        heading = say("{name} wins the match", name=who)
    if frame.results[0].void:
        return lines(laid_out("### ~~{}~~", heading), void_text(frame.results[0]))
    return lines(laid_out("### 🏆 {}", heading), _ratings(frame, winner) if frame.record.terms.rated else None)


def _tally(frame: Frame) -> Text | None:
    record = frame.record
    if not frame.tally:
        return None if record.terms.rated else say("The match was unrated.")
    white, red = map(name, record.players.both)
    if not record.against_computer:
        return series_text((white, red), ByColor(*frame.tally), record.home)
    wins, losses = frame.tally
    # Translators: the matches that the player has won and lost against this level of the computer. Both may be any
    # number, so a form like "wins: 3, losses: 1" may serve best.
    return say("{name} against this level: {wins} won, {losses} lost.", name=white, wins=wins, losses=losses)


def _ratings(frame: Frame, winner: Color) -> Words:
    changes = [
        joined(" · ", [laid_out("{} {}", side(frame.record, color), rating_change(result)), _new_rank(result)])
        for color, result in zip((winner, winner.opponent), frame.results, strict=True)
    ]
    if not frame.results[0].early:
        return lines(*changes)
    # Translators: "it" is the match.
    early = plural(
        "It was given up early. Such wins earn at most {count} rating point a season from one opponent.",
        "It was given up early. Such wins earn at most {count} rating points a season from one opponent.",
        MOST_GAIN,
    )
    return lines(*changes, small(early))


def _skill(frame: Frame, winner: Color) -> Words:
    """Once the analysis is ready. The figures are those of the review."""
    figures = []
    for color, result in zip((winner, winner.opponent), frame.results, strict=True):
        if result.luck_chance is not None and (pr := pr_over([result])) is not None:
            luck = Percent(round(result.luck_chance, 3), signed=True)
            # Translators: PR is the performance rating, and stays PR. The luck is like +12%.
            figure = say("PR {pr}, luck {luck}", pr=Number(pr, 1), luck=luck)
            figures.append(laid_out("{} {}", DISCS[color], figure))
    return small(joined(" · ", [*figures, say("A lower PR is better.")])) if figures else ""


def _new_rank(result: Result) -> Text | None:
    before, after = result.rank_before, result.rank_after
    if not after or after == before:
        return None
    if not before:
        # Translators: this and the next two follow a player's new rating. A rank is a place on the leaderboard.
        return say("enters at rank {rank}", rank=after)
    if after < before:
        return say("up from rank {before} to {after}", before=before, after=after)
    return say("down from rank {before} to {after}", before=before, after=after)


def _fate_of_pairing(frame: Frame) -> Text | None:
    if not (outcome := frame.pairing_outcome):
        return None
    if outcome.winner:
        # Translators: "it" is the match that was called off, which counts as this player's win.
        return say("In the tournament, it goes to {name}.", name=side(frame.record, outcome.winner))
    if outcome.has_lapsed:
        return say("Nobody wins the pairing.")
    return say("The tournament is cancelled.") if outcome.is_cancelled else say("The pairing will be made again.")


def _withdrawals(frame: Frame) -> list[Text]:
    withdrawn = frame.pairing_outcome.withdrawn if frame.pairing_outcome else ()
    return [say("{name} is withdrawn from the tournament.", name=side(frame.record, color)) for color in withdrawn]
