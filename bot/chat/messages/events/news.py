"""How a tournament or a season has ended, who has had to leave one, and which round is called."""

from bot.chat.messages.events.lists import Line, in_posts
from bot.chat.messages.events.nights import round_posts, standings_button
from bot.chat.messages.words import call, count, name, season_name, title
from bot.chat.transport.post import Post
from bot.model.notices import News, Notice
from bot.model.players import Player
from bot.model.standings import SeasonRecord
from bot.model.tournaments import Stage, Tournament


def of_tournament(notice: Notice, event: Tournament, players: list[Player]) -> list[Post]:
    """No posts if it has been overtaken."""
    key, named = f"notice-{notice.id}", title(event.name)
    match notice.news:
        case News.ROUND:
            return round_posts(event, key)
        case News.LEFT_SERVER:
            return [Post(f"{name(players[0])} has left the server, and is withdrawn from {named}.", name=key)]
        case News.LEFT_OUT:
            head = f"{named} has started without these players, who did not check in:"
            return in_posts(head, [Line(name(each)) for each in players], key, separator=", ")
        case News.TOO_FEW | News.CANCELLED:
            return _cancelled(event, key, has_too_few=notice.news is News.TOO_FEW)
    former = next((each for each in players if each != event.champion), None)
    if event.stage is Stage.FINISHED:
        verdict = _corrected(event, former) if notice.news is News.CORRECTED else _ended(event)
        lines = [Line(verdict, [event.champion] if event.champion else []), *_moves(event)]
        return in_posts("", lines, key, rows=[[standings_button(event)]] * event.is_over_the_board)
    if event.stage is Stage.RUNNING and notice.news is News.CORRECTED:
        text = (
            f"After a correction, {named} is open again, and {name(former)} is no longer its champion."
            if former
            else f"After a correction, {named} is open again."
        )
        return [Post(text, name=key)]
    return []


def of_season(notice: Notice, season: SeasonRecord, players: list[Player]) -> list[Post]:
    champion, named = season.champion, season_name(season)
    if not champion:
        line = Line(f"After a correction, {named} has no champion.")
    elif players and players[0] != champion:
        line = Line(
            f"🏆 After a correction, {call(champion)} is the champion of {named}, in place of {name(players[0])}.",
            [champion],
        )
    else:
        line = Line(f"🏆 After a correction, {call(champion)} is the champion of {named}.", [champion])
    return in_posts("", [line], f"notice-{notice.id}")


def _ended(event: Tournament) -> str:
    if not event.champion:
        return f"{title(event.name)} is over, with no winner: those who were left withdrew, or never played."
    return f"🏆 {call(event.champion)} wins {title(event.name)}!"


def _corrected(event: Tournament, former: Player | None) -> str:
    champion, named = event.champion, title(event.name)
    if not champion:
        return f"After a correction, {named} has no winner."
    if former:
        return f"🏆 After a correction, {call(champion)} wins {named}, in place of {name(former)}."
    return f"🏆 After a correction, {call(champion)} wins {named}!"


def _moves(event: Tournament) -> list[Line]:
    field, lines = event.field, []
    moves = event.format.moves(field)
    for number, division in enumerate(event.format.divisions(field), 1):
        for move, text in ((1, f"▲ Up to division {number - 1}"), (-1, f"▼ Down to division {number + 1}")):
            if movers := [
                name(event.player(each)) for each in division if moves.get(each) == move and each not in field.withdrawn
            ]:
                lines.append(Line(f"{text}: {', '.join(movers)}"))
    hint = Line("-# An organiser opens the next season with `/tournament next`.")
    return [*lines, hint] if event.format.next_season(field) else lines


def _cancelled(event: Tournament, key: str, *, has_too_few: bool) -> list[Post]:
    """Those who are waiting for it are pinged."""
    absent = event.absentees(event.due_at) if has_too_few else []
    waiting = [each.player for each in event.entrants if not each.withdrawn and each not in absent]
    head, needed = f"{title(event.name)} is cancelled.", count(event.format.sizes[0], "player")
    if absent:
        head = f"{title(event.name)} is cancelled: it needs {needed}, and {len(waiting)} checked in."
    elif has_too_few:
        head = f"{title(event.name)} is cancelled: it needs {needed}, and {len(waiting)} signed up."
    told = in_posts(head, [Line(call(each), [each]) for each in waiting], key, separator=", ") or [Post(head, name=key)]
    return told + in_posts(
        f"These players did not check in for {title(event.name)}:",
        [Line(name(each.player)) for each in absent],
        f"{key}-absent",
        separator=", ",
    )
