"""A tournament over the board: each round's tables, and the two taps that give one its result."""

from bot.chat.messages import routes
from bot.chat.messages.events.lists import Line, in_posts
from bot.chat.messages.words import call, count, name, one_line, title
from bot.chat.transport.post import Button, Menu, Post, Row, Style, flowing
from bot.model.players import Player
from bot.model.tournaments import Pairing, Stage, Tournament
from engine.events.field import Fixture
from engine.text import say

NO_SCORE = -1
_TABLES_A_PAGE = 8
_LONGEST_NAME, _NAME_ENDING = 14, 4
"""So that two buttons share a phone's row. The end is kept, since an initial there may be all that differs."""


def enter_result_button(event: Tournament) -> Button:
    return Button(say("Enter a result"), routes.OPEN_TABLES(event.id), Style.PRIMARY)


def lineup_button(event: Tournament) -> Button:
    return Button(say("Players…"), routes.LINEUP(event.id))


def standings_button(event: Tournament) -> Button:
    """Its standing message is far up the channel by now."""
    return Button(say("Standings"), routes.TOURNAMENT_PAGES(event.id))


def buttons(event: Tournament) -> list[Button]:
    """Those that move it on."""
    found = [enter_result_button(event)] if event.open_tables else []
    if number := event.next_round:
        style = Style.PLAIN if found else Style.SUCCESS
        found.append(Button(f"Call round {number}", routes.CALL_ROUND(event.id, number), style))
    return found


def state(event: Tournament) -> str:
    if event.open_tables:
        return f"Round {event.called_round} is being played. Tables without a result: {len(event.open_tables)}."
    if event.is_draw_due:
        return f"Round {event.called_round} is being drawn."
    return f"Round {event.called_round} is complete. An organiser can add or drop players, and then calls the next."


def round_posts(event: Tournament, key: str) -> list[Post]:
    if event.stage is not Stage.RUNNING or event.is_draw_due:
        return []
    if not event.open_tables:
        rows = [flowing([*buttons(event), lineup_button(event), standings_button(event)])]
        return [Post(f"🏁 {title(event.name)}\n{state(event)}", rows=rows, name=key)]
    called = [each for each in event.fixtures if each.round == event.called_round]
    lines = [_table_line(event, number, pairing) for number, pairing in event.tables.items()]
    lines += [
        Line(f"{name(event.player(each.winner))} has a bye.") for each in called if each.winner and not all(each.sides)
    ]
    earlier = [each.fixture for each in event.open_tables if each.fixture.round < event.called_round]
    replays = [] if event.format.players_arrange else earlier
    lines += [_seat(f"Again from round {each.round}", event, each) for each in replays]
    seated = {side for each in (*called, *replays) for side in each.sides}
    to_play = {side for each in event.pairings if each.is_unstarted for side in each.fixture.sides if side}
    lines += [Line(f"{name(event.player(each))} sits this round out.") for each in sorted(to_play - seated)]
    if earlier and not replays:
        lines.append(Line(f"-# Matches from earlier rounds that have no result: {len(earlier)}."))
    return in_posts(f"### Round {event.called_round} · {title(event.name)}", lines, key, rows=[buttons(event)])


def ask_winner(event: Tournament, pairings: list[Pairing], page: int, score: int) -> Post:
    """A page holds one round's tables."""
    by_round = [
        [each for each in pairings if each.fixture.round == number]
        for number in dict.fromkeys(each.fixture.round for each in pairings)
    ]
    pages = [group[at : at + _TABLES_A_PAGE] for group in by_round for at in range(0, len(group), _TABLES_A_PAGE)]
    shown, numbers = pages[page % len(pages)], {each: number for number, each in event.tables.items()}
    longest = max(event.length_of(each.fixture) for each in shown)
    score = score if score < longest else NO_SCORE
    scores = {routes.TABLES(event.id, page, each): f"The loser had {count(each, 'point')}" for each in range(longest)}
    chosen = scores.get(routes.TABLES(event.id, page, score), "Score (optional): choose it first")
    rows: list[Row] = [[Menu(chosen, scores)]] if longest > 1 else []
    rows += [_winner_buttons(event, each, numbers.get(each), score) for each in shown]
    more = [Button(say("Other matches"), routes.TABLES(event.id, page + 1, NO_SCORE))] * (len(pages) > 1)
    rows.append([*more, Button(say("Never mind"), routes.DISMISS())])
    return Post(
        f"Round {shown[0].fixture.round} of {title(event.name)}. **Tap the winner.**", rows=rows, is_layout=True
    )


def entered(winner: Player) -> str:
    return f"You chose {name(winner)} as the winner."


def _seat(label: str, event: Tournament, fixture: Fixture) -> Line:
    players, length = [event.player(each) for each in fixture.sides if each], event.length_of(fixture)
    unusual = f" · {length}-point match" * (length != event.terms.length)
    return Line(f"**{label}:** {call(players[0])} – {call(players[1])}{unusual}", players)


def _table_line(event: Tournament, number: int, pairing: Pairing) -> Line:
    if not (fixture := pairing.fixture).is_decided:
        return _seat(f"Table {number}", event, fixture)
    if fixture.winner and fixture.loser and fixture.points:
        return Line(
            f"**Table {number}:** {name(event.player(fixture.winner))} beat {name(event.player(fixture.loser))}."
        )
    if fixture.winner:
        return Line(f"**Table {number}:** {name(event.player(fixture.winner))} wins without playing.")
    return Line(f"**Table {number}** is not played.")


def _winner_buttons(event: Tournament, pairing: Pairing, table: int | None, score: int) -> Row:
    players = [event.player(each) for each in pairing.fixture.sides if each]
    labels = {each: _short(each) for each in players}
    if len({*labels.values()}) < 2:
        labels = {each: one_line(each.name) for each in players}
    return [
        Button(
            f"{table} · {labels[winner]}" if table else labels[winner],
            routes.TABLE_RESULT(event.id, pairing.fixture.round, winner.id, loser.id, score),
            Style.PRIMARY,
        )
        for winner, loser in (players, players[::-1])
    ]


def _short(player: Player) -> str:
    whole = one_line(player.name) or "?"
    return (
        whole if len(whole) <= _LONGEST_NAME else f"{whole[: _LONGEST_NAME - _NAME_ENDING - 1]}…{whole[-_NAME_ENDING:]}"
    )
