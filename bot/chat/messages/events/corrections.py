"""What a void, a ruling or a corrected result has changed."""

from typing import Literal

from bot.chat.messages.words import meeting_text, name, title
from bot.chat.transport.post import Post
from bot.club.servers.admin import Voiding
from bot.club.tournaments.corrections import Revision
from bot.club.tournaments.rulings import Ruling
from bot.model.matches import Meeting
from engine.text import Text, joined, laid_out, lines, say

Verdict = Literal[
    "wins the match",
    "is removed",
    "is removed with their opponent",
    "is reinstated",
    "is entered",
    "moves to another division",
]
VERDICTS: dict[str, Text] = {
    # Translators: a choice of what an organiser rules about a tournament's player, as in "award them the match".
    "wins the match": say("wins the match"),
    # Translators: a choice of what an organiser rules about a player, as in "remove them from the tournament".
    "is removed": say("is removed"),
    # Translators: a choice of what an organiser rules about a player, as in "remove both from the tournament".
    "is removed with their opponent": say("is removed with their opponent"),
    # Translators: a choice of what an organiser rules about a player, as in "let them back into the tournament".
    "is reinstated": say("is reinstated"),
    # Translators: a choice of what an organiser rules about a player, as in "add them to the tournament".
    "is entered": say("is entered"),
    # Translators: a choice of what an organiser rules about a league's player.
    "moves to another division": say("moves to another division"),
}
RATINGS_REDONE = say("Ratings are worked out again.")


def voided(voiding: Voiding) -> Post:
    record = voiding.record
    result = meeting_text(Meeting.of(record))
    if voiding.is_restored:
        # Translators: {result} is such as "Ann beat Bob 5–3".
        head = say("The result of match {number} ({result}) counts again.", number=record.id, result=result)
    else:
        # Translators: {result} is such as "Ann beat Bob 5–3".
        head = say("The result of match {number} ({result}) is void.", number=record.id, result=result)
    said = [head, *[RATINGS_REDONE] * record.terms.rated]
    if voiding.is_too_late:
        said.append(
            say("Its tournament was cancelled, or its next season has started, so its standings stay as they are.")
        )
    elif record.tournament_id and not voiding.revision:
        said.append(say("The tournament's standings stay as they are."))
    elif not voiding.is_restored:
        said += _fate_of_fixture(voiding)
    return Post(lines(*said, *consequences(voiding.revision)))


def ruling(made: Ruling, verdict: Verdict) -> Post:
    # Translators: {ruling} is a whole sentence, such as "Ann is removed."
    text = say(
        "Ruling in {tournament}: {ruling}",
        tournament=title(made.event.called),
        ruling=_ruled(made, "is reinstated" if verdict == "is entered" and made.revision else verdict),
    )
    return Post(lines(laid_out("⚖️ {}", text), *consequences(made.revision)))


def consequences(revision: Revision | None) -> list[Text]:
    if revision and revision.undone:
        return [say("Later matches that are undone: {numbers}.", numbers=joined(", ", revision.undone))]
    # Translators: to draw a round is to pair its players.
    return [say("The round in which nobody had played is drawn again.")] if revision and revision.is_redrawn else []


def _ruled(made: Ruling, verdict: Verdict) -> Text:
    player, opponent = name(made.player), name(made.opponent) if made.opponent else ""
    return {
        "wins the match": say("{player} wins their fixture against {opponent}.", player=player, opponent=opponent),
        # Translators: from a tournament.
        "is removed": say("{player} is removed.", player=player),
        "is removed with their opponent": say(
            "{player} and {opponent} are both removed, and neither wins their fixture.",
            player=player,
            opponent=opponent,
        ),
        "is reinstated": say(
            "{player} is back in, and the fixtures that they had forfeited are open again.", player=player
        ),
        # Translators: added to a tournament.
        "is entered": say("{player} is entered.", player=player),
        "moves to another division": say(
            "{player} will play in division {number}.", player=player, number=made.division or 0
        ),
    }[verdict]


def _fate_of_fixture(voiding: Voiding) -> list[Text]:
    if not (voiding.revision and voiding.pairing):
        return []
    event, fixture = voiding.revision.event, voiding.pairing.fixture
    named = title(event.called)
    if not fixture.is_decided:
        fate = say("Their fixture in {tournament} will be played again.", tournament=named)
    elif event.withdrawn.isdisjoint(fixture.sides):
        fate = say("The end date of {tournament} has passed, so their fixture scores nothing.", tournament=named)
    else:
        fate = say("Their fixture in {tournament} is not played again, since a player has withdrawn.", tournament=named)
    return [fate, say("If it only needs the right result, enter that with `/result`.")]
