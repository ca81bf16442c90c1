"""How a tournament or a season has ended, who has had to leave one, and which round is called."""

from bot.chat.messages.events.lists import Line, in_posts
from bot.chat.messages.events.nights import round_posts, standings_button
from bot.chat.messages.words import call, name, season_name, small, title
from bot.chat.transport.post import Post
from bot.model.notices import News, Notice
from bot.model.players import Player
from bot.model.standings import SeasonRecord
from bot.model.tournaments import Stage, Tournament
from engine.text import Text, Words, joined, laid_out, plural, say, sentences


def of_tournament(notice: Notice, event: Tournament, players: list[Player]) -> list[Post]:
    """No posts if it has been overtaken."""
    key, named = f"notice-{notice.id}", title(event.called)
    match notice.news:
        case News.ROUND:
            return round_posts(event, key)
        case News.LEFT_SERVER:
            # Translators: {tournament} is always a title, which cannot be inflected.
            text = say(
                "{player} has left the server, and is withdrawn from {tournament}.",
                player=name(players[0]),
                tournament=named,
            )
            return [Post(text, name=key)]
        case News.LEFT_OUT:
            head = say("{tournament} has started without these players, who did not check in:", tournament=named)
            return in_posts(head, [Line(name(each)) for each in players], key, separator=", ")
        case News.TOO_FEW | News.CANCELLED:
            return _cancelled(event, key, has_too_few=notice.news is News.TOO_FEW)
    former = next((each for each in players if each != event.champion), None)
    if event.stage is Stage.FINISHED:
        verdict = _corrected(event, former) if notice.news is News.CORRECTED else _ended(event)
        first = Line(_crowning(verdict), [event.champion]) if event.champion else Line(verdict)
        return in_posts("", [first, *_moves(event)], key, rows=[[standings_button(event)]] * event.is_over_the_board)
    if event.stage is Stage.RUNNING and notice.news is News.CORRECTED:
        return [Post(_reopened(event, former), name=key)]
    return []


def of_season(notice: Notice, season: SeasonRecord, players: list[Player]) -> list[Post]:
    champion, named = season.champion, season_name(season)
    if not champion:
        # Translators: {season} is its name, or such as "season 3". It cannot be inflected.
        text = say("After a correction, {season} has no champion.", season=named)
    elif players and players[0] != champion:
        # Translators: {season} is its name, or such as "season 3". It cannot be inflected.
        text = say(
            "After a correction, {season} has a new champion: {champion}, in place of {former}.",
            season=named,
            champion=call(champion),
            former=name(players[0]),
        )
    else:
        # Translators: {season} is its name, or such as "season 3". It cannot be inflected.
        text = say("After a correction, {season} has a champion: {champion}.", season=named, champion=call(champion))
    return in_posts("", [Line(_crowning(text), [champion]) if champion else Line(text)], f"notice-{notice.id}")


def _crowning(text: Text) -> Text:
    return laid_out("🏆 {}", text)


def _ended(event: Tournament) -> Text:
    named = title(event.called)
    if not event.champion:
        return say(
            "{tournament} is over, with no winner: those who were left withdrew, or never played.", tournament=named
        )
    return say("{champion} wins {tournament}!", champion=call(event.champion), tournament=named)


def _corrected(event: Tournament, former: Player | None) -> Text:
    champion, named = event.champion, title(event.called)
    if not champion:
        return say("After a correction, {tournament} has no winner.", tournament=named)
    if former:
        return say(
            "After a correction, {champion} wins {tournament}, in place of {former}.",
            champion=call(champion),
            tournament=named,
            former=name(former),
        )
    return say("After a correction, {champion} wins {tournament}!", champion=call(champion), tournament=named)


def _reopened(event: Tournament, former: Player | None) -> Text:
    if not former:
        # Translators: it had ended, and now has a match left to play.
        return say("After a correction, {tournament} is open again.", tournament=title(event.called))
    return say(
        "After a correction, {tournament} is open again, and {former} is no longer its champion.",
        tournament=title(event.called),
        former=name(former),
    )


def _moves(event: Tournament) -> list[Line]:
    field, found = event.field, []
    moves = event.format.moves(field)
    for number, division in enumerate(event.format.divisions(field), 1):
        up, down = (
            joined(
                ", ",
                (
                    name(event.player(each))
                    for each in division
                    if moves.get(each) == move and each not in field.withdrawn
                ),
            )
            for move in (1, -1)
        )
        if up:
            found.append(
                Line(laid_out("▲ {}", say("Up to division {number}: {players}", number=number - 1, players=up)))
            )
        if down:
            text = say("Down to division {number}: {players}", number=number + 1, players=down)
            found.append(Line(laid_out("▼ {}", text)))
    hint = Line(small(say("An organiser opens the next season with `/tournament next`.")))
    return [*found, hint] if event.format.next_season(field) else found


def _cancelled(event: Tournament, key: str, *, has_too_few: bool) -> list[Post]:
    """Those who are waiting for it are pinged."""
    absent, named = event.absentees(event.due_at) if has_too_few else [], title(event.called)
    waiting = [each.player for each in event.entrants if not each.withdrawn and each not in absent]
    head: Words = say("{tournament} is cancelled.", tournament=named)
    if has_too_few:
        needs = plural(
            "{tournament} is cancelled: it needs {count} player.",
            "{tournament} is cancelled: it needs {count} players.",
            event.format.sizes[0],
            tournament=named,
        )
        checked_in = plural("{count} player checked in.", "{count} players checked in.", len(waiting))
        signed_up = plural("{count} player signed up.", "{count} players signed up.", len(waiting))
        head = sentences(needs, checked_in if absent else signed_up)
    told = in_posts(head, [Line(call(each), [each]) for each in waiting], key, separator=", ") or [Post(head, name=key)]
    return told + in_posts(
        say("These players did not check in for {tournament}:", tournament=named),
        [Line(name(each.player)) for each in absent],
        f"{key}-absent",
        separator=", ",
    )
