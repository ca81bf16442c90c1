"""Teaching the game and the commands."""

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.challenge import computer_menu
from bot.chat.messages.words import pace_text
from bot.chat.transport.post import Button, Post, Row, Style, flowing
from bot.model.homes import Home
from bot.model.terms import Terms
from bot.render.board.scene import Scene
from engine import parse_play
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.rating import RatingRules
from engine.text import say

_START = """### 🎲 Backgammon
Two players race 15 checkers each around the board by the roll of two dice. The first to take them all off wins.
1. {first_step}
2. The dice roll by themselves. On your turn, tap the moves under the board: `13/7` takes a checker \
from point 13 to point 7. Only legal moves are offered.
3. **Undo** takes a tap back, and **Confirm** makes the play. `/preferences` can save you that tap.

Never played? **Learn by playing** takes you to your first game, and **How to play** has the rules on one page."""

_IN_A_SERVER = (
    "`/challenge` a member, or leave the opponent out to let anyone accept. "
    "Or play the computer now, from the menu below."
)
_ANYWHERE = (
    "Play the computer now, from the menu below. To play a friend, press my name and **Add App**, if you have not yet. "
    "Then use `/challenge` in your chat with them: they need only press **Accept**."
)

_RULES = """### How to play
Each numbered triangle is a *point*. You are White in the picture below: your checkers travel from point 24 down to 1, \
and your opponent's go the other way.
- **Moving.** Each die moves one checker that many points; one checker may take both. \
If both dice show the same number, you play it four times. \
You must play every die you can; if only one fits, the larger.
- **Blocking.** You cannot land on a point with two or more opposing checkers.
- **Hitting.** Land on a lone opposing checker (a *blot*) and it goes to the *bar* in the middle. \
It must come back in, at the very start of its journey, before its owner moves anything else.
- **Bearing off.** Once all your checkers are on points 1 to 6, your *home board*, a die takes one off the \
point of its number. If none is that far back, it takes the furthest.
- **Winning.** Bear off all 15 first.

The arrows show a good way to play 3-1, written `8/5 6/5`: two checkers together cannot be hit. \
Each player counts from their own side. Against the computer you always see your own numbers; \
between members, the numbers follow whoever is to play.

The figures in the board's corners are **pips**: how many points in all each side has left to move. \
Fewer means that you lead the race."""

_MATCHES = f"""### Longer matches
Here a *point* is a unit of the score. A 1-point match is one game. \
With `length` above 1, you play until someone has that many points.
- A win is worth **1**; a **gammon** (the loser has borne off nothing) **2**; a **backgammon** \
(a gammon with a checker still on the bar or in the winner's home board) **3**.
- **The cube** multiplies that. Before rolling, you may **double**. Your opponent **passes** and loses \
the present stake, or **takes** and plays on for twice as much. Only the taker may double next.
- **Crawford:** the one game after someone first gets within a point of the match has no cube.
- **The clock** in a server gives {pace_text(Terms().pace)}, unless the challenge says otherwise. \
Running out loses the match, unless your opponent presses **Give time** first.
- **Ratings** usually start at {RatingRules().start}, and move further for longer matches and for upsets.
- **Fair dice:** the rolls are fixed before the match and kept secret. Afterwards, **Verify dice** checks them."""

_COMMANDS = """### Commands
**Play**
`/challenge` start a match; add `level` to play the computer
`/move` type a play, like `24/18 13/11`, `bar/22`, `6/off` or `8/5(2)`
`/roll`, `/double` choose, when you may double
`/accept`, `/decline` answer a challenge, a double or a resignation
`/resign` give up a game or the match; free before your first play
`/board` post the board again · `/games` list your matches and offers
`/away` hold your slow clocks for some days
`/resume` move a paused match to this channel
**Improve**
`/learn` short lessons, from the first move to the cube
`/hint` the best play and why, in an unrated match
`/review` the mistakes and the luck in a finished match, or in a match file
`/practice` your own blunders, as puzzles
`/replay`, `/export` step through a finished match, or save it as a file
`/position` draw and analyse a position's ID from another program
**The club**
`/leaderboard`, `/stats`, `/dice` who is best, and how the dice have run
`/result` report a match played over the board
`/guest` find a player who is not on Discord, or claim their results as yours
`/tournament`, `/admin` for organisers; members join by button
`/preferences` board direction, pings, fewer taps, and turn alerts by DM
`/forget-me` remove your identity from the bot"""

_COMMANDS_ANYWHERE = """### Commands
**Play**
`/challenge` start a match; add `level` to play the computer. A friend needs only the buttons
`/move` type a play, like `24/18 13/11`, `bar/22`, `6/off` or `8/5(2)`
`/roll`, `/double`, `/accept`, `/decline` the same as the buttons
`/resign` give up a game or the match
`/board` post the board again · `/games` list your matches
**Improve**
`/learn` short lessons, from the first move to the cube
`/hint` the best play and why
`/review` the mistakes and the luck in a finished match, or in a match file
`/practice` your own blunders, as puzzles
`/replay`, `/export` step through a finished match, or save it as a file
`/position` draw and analyse a position's ID from another program
**You**
`/stats` your record and your skill
`/preferences` board direction, fewer taps, and turn alerts
`/forget-me` remove your identity from the bot
-# Ratings, clocks, leaderboards and tournaments need a server that I am in. \
In your DM with me, `/games`, `/practice` and `/stats` cover all your servers and chats."""

_PAGES = {"Overview": _START, "How to play": _RULES, "Longer matches": _MATCHES, "Commands": _COMMANDS}


def page(number: int, home: Home) -> Post:
    number %= len(_PAGES)
    text = list(_PAGES.values())[number]
    if text is _COMMANDS and not home.has_ratings:
        text = _COMMANDS_ANYWHERE
    tabs = [Button(title, routes.HELP(index), disabled=index == number) for index, title in enumerate(_PAGES)]
    picture = None
    if text is _RULES:
        play = parse_play(STARTING_POSITION, (3, 1), "8/5 6/5")
        picture = board_picture(Scene(play.result, Color.WHITE, dice=(3, 1), arrows=play.steps))
    ways_in: list[Row] = [[Button(say("Learn by playing"), routes.LEARN(), Style.SUCCESS)], [computer_menu()]]
    if text is _START:
        text = text.format(first_step=_IN_A_SERVER if home.has_ratings else _ANYWHERE)
        return Post(text, rows=[*ways_in, flowing(tabs)])
    return Post(text, picture, rows=[flowing(tabs)])
