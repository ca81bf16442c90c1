"""What a void, a ruling or a corrected result has changed."""

from bot.chat.messages.words import meeting_text, name, title
from bot.chat.transport.post import Post
from bot.club.servers.admin import Voiding
from bot.club.tournaments.corrections import Revision
from bot.club.tournaments.rulings import Ruling
from bot.model.matches import Meeting

_RULINGS = {
    "wins the match": "{player} wins their fixture against {opponent}.",
    "is removed": "{player} is removed.",
    "is removed with their opponent": "{player} and {opponent} are both removed, and neither wins their fixture.",
    "is reinstated": "{player} is back in, and the fixtures that they had forfeited are open again.",
    "is entered": "{player} is entered.",
    "moves to another division": "{player} will play in division {division}.",
}


def voided(voiding: Voiding) -> Post:
    record = voiding.record
    result = f"match {record.id} ({meeting_text(Meeting.of(record))})"
    head = f"The result of {result} counts again." if voiding.is_restored else f"The result of {result} is void."
    lines = [head, *["Ratings are worked out again."] * record.terms.rated]
    if voiding.is_too_late:
        lines.append("Its tournament was cancelled, or its next season has started, so its standings stay as they are.")
    elif record.tournament_id and not voiding.revision:
        lines.append("The tournament's standings stay as they are.")
    elif not voiding.is_restored:
        lines += _fate_of_fixture(voiding)
    return Post("\n".join([*lines, *consequences(voiding.revision)]))


def ruling(made: Ruling, verdict: str) -> Post:
    verdict = "is reinstated" if verdict == "is entered" and made.revision else verdict
    opponent = name(made.opponent) if made.opponent else ""
    text = _RULINGS[verdict].format(player=name(made.player), opponent=opponent, division=made.division)
    return Post("\n".join([f"⚖️ Ruling in {title(made.event.name)}: {text}", *consequences(made.revision)]))


def consequences(revision: Revision | None) -> list[str]:
    if revision and revision.undone:
        return [f"Later matches that are undone: {', '.join(map(str, revision.undone))}."]
    return ["The round in which nobody had played is drawn again."] if revision and revision.is_redrawn else []


def _fate_of_fixture(voiding: Voiding) -> list[str]:
    if not (voiding.revision and voiding.pairing):
        return []
    event, fixture = voiding.revision.event, voiding.pairing.fixture
    if not fixture.is_decided:
        fate = f"Their fixture in {title(event.name)} will be played again."
    elif event.withdrawn.isdisjoint(fixture.sides):
        fate = f"The end date of {title(event.name)} has passed, so their fixture scores nothing."
    else:
        fate = f"Their fixture in {title(event.name)} is not played again, since a player has withdrawn."
    return [fate, "If it only needs the right result, enter that with `/result`."]
