"""A tournament over the board: each round's tables, and the two taps that give one its result."""

from bot.chat.messages import routes
from bot.chat.messages.events.lists import Line, in_posts
from bot.chat.messages.words import call, headed, name, plain_name, small, title
from bot.chat.transport.post import Button, Menu, Post, Row, Style, flowing
from bot.model.players import Player
from bot.model.tournaments import Pairing, Stage, Tournament
from engine.events.field import Fixture
from engine.events.pages import round_title
from engine.text import Text, Words, joined, laid_out, plural, say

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
        # Translators: to announce a round's pairings at a club night, and send its players to their tables.
        found.append(Button(say("Call round {number}", number=number), routes.CALL_ROUND(event.id, number), style))
    return found


def state(event: Tournament) -> Text:
    number = event.called_round
    if event.open_tables:
        # Translators: a table is where two players sit at a club night. {tables} is how many.
        return say(
            "Round {number} is being played. Tables without a result: {tables}.",
            number=number,
            tables=len(event.open_tables),
        )
    if event.is_draw_due:
        # Translators: to draw a round is to pair its players.
        return say("Round {number} is being drawn.", number=number)
    # Translators: to call a round is to announce its pairings.
    return say(
        "Round {number} is complete. An organiser can add or drop players, and then calls the next.", number=number
    )


def round_posts(event: Tournament, key: str) -> list[Post]:
    if event.stage is not Stage.RUNNING or event.is_draw_due:
        return []
    if not event.open_tables:
        rows = [flowing([*buttons(event), lineup_button(event), standings_button(event)])]
        return [Post(laid_out("🏁 {}\n{}", title(event.called), state(event)), rows=rows, name=key)]
    called = [each for each in event.fixtures if each.round == event.called_round]
    found = [_table_line(event, number, pairing) for number, pairing in event.tables.items()]
    byes = [name(event.player(each.winner)) for each in called if each.winner and not all(each.sides)]
    # Translators: they have no opponent in this round, and it counts as a win.
    found += [Line(say("{player} has a bye.", player=each)) for each in byes]
    earlier = [each.fixture for each in event.open_tables if each.fixture.round < event.called_round]
    replays = [] if event.format.players_arrange else earlier
    # Translators: stands before the two players of a match that must be played again.
    found += [_seat(say("Again from round {number}", number=each.round), event, each) for each in replays]
    seated = {side for each in (*called, *replays) for side in each.sides}
    to_play = {side for each in event.pairings if each.is_unstarted for side in each.fixture.sides if side}
    resting = [name(event.player(each)) for each in sorted(to_play - seated)]
    found += [Line(say("{player} sits this round out.", player=each)) for each in resting]
    if earlier and not replays:
        # Translators: {matches} is how many.
        text = say("Matches from earlier rounds that have no result: {matches}.", matches=len(earlier))
        found.append(Line(small(text)))
    head = laid_out("### {} · {}", round_title(event.called_round), title(event.called))
    return in_posts(head, found, key, rows=[buttons(event)])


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
    scores = {
        routes.TABLES(event.id, page, each): plural("The loser had {count} point", "The loser had {count} points", each)
        for each in range(longest)
    }
    chosen = scores.get(routes.TABLES(event.id, page, score), say("Score (optional): choose it first"))
    rows: list[Row] = [[Menu(chosen, scores)]] if longest > 1 else []
    rows += [_winner_buttons(event, each, numbers.get(each), score) for each in shown]
    more = [Button(say("Other matches"), routes.TABLES(event.id, page + 1, NO_SCORE))] * (len(pages) > 1)
    rows.append([*more, Button(say("Never mind"), routes.DISMISS())])
    text = say(
        "Round {number} of {tournament}. **Tap the winner.**",
        number=shown[0].fixture.round,
        tournament=title(event.called),
    )
    return Post(text, rows=rows, is_layout=True)


def entered(winner: Player) -> Text:
    return say("You chose {player} as the winner.", player=name(winner))


def _seat(label: Text, event: Tournament, fixture: Fixture) -> Line:
    players, length = [event.player(each) for each in fixture.sides if each], event.length_of(fixture)
    unusual = plural("{count}-point match", "{count}-point match", length) if length != event.terms.length else None
    return Line(joined(" · ", [headed(label, joined(" – ", map(call, players))), unusual]), players)


def _table_line(event: Tournament, number: int, pairing: Pairing) -> Line:
    # Translators: where two players sit at a club night.
    label = say("Table {number}", number=number)
    if not (fixture := pairing.fixture).is_decided:
        return _seat(label, event, fixture)
    if not fixture.winner:
        # Translators: the match at that table of a club night.
        return Line(say("**Table {number}** is not played.", number=number))
    winner = name(event.player(fixture.winner))
    if fixture.loser and fixture.points:
        outcome = say("{winner} beat {loser}.", winner=winner, loser=name(event.player(fixture.loser)))
    else:
        outcome = say("{winner} wins without playing.", winner=winner)
    return Line(headed(label, outcome))


def _winner_buttons(event: Tournament, pairing: Pairing, table: int | None, score: int) -> Row:
    players = [event.player(each) for each in pairing.fixture.sides if each]
    labels = {each: _short(plain_name(each.called)) for each in players}
    if len({*labels.values()}) < 2:
        labels = {each: plain_name(each.called) for each in players}
    return [
        Button(
            joined(" · ", [table, labels[winner]]),
            routes.TABLE_RESULT(event.id, pairing.fixture.round, winner.id, loser.id, score),
            Style.PRIMARY,
        )
        for winner, loser in (players, players[::-1])
    ]


def _short(whole: Words) -> Words:
    if isinstance(whole, Text) or len(whole) <= _LONGEST_NAME:
        return whole
    return f"{whole[: _LONGEST_NAME - _NAME_ENDING - 1]}…{whole[-_NAME_ENDING:]}"
