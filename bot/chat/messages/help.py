"""Teaching the game and the commands."""

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.challenge import computer_menu
from bot.chat.messages.words import bold, pace_text, small
from bot.chat.transport.post import Button, Picture, Post, Style, flowing
from bot.model.homes import Home
from bot.model.terms import Terms
from bot.render.board.scene import Scene
from engine import parse_play
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.rating import RatingRules
from engine.text import Text, Words, joined, laid_out, lines, say, say_as


def _with_bullets(lead: Text, *items: Text) -> Words:
    return lines(lead, *(laid_out("- {}", each) for each in items))


def _paragraphs(*parts: Words) -> Words:
    return joined("\n\n", parts)


# Translators: the command stands for the verb: "Use `/challenge` on a member".
_IN_A_SERVER = say(
    "`/challenge` a member, or leave the opponent out to let anyone accept. Or play the computer now, from the menu "
    "below."
)
# Translators: Add App is Discord's own button, and Accept is the bot's: use their labels.
_ANYWHERE = say(
    "Play the computer now, from the menu below. To play a friend, press my name and **Add App**, if you have not "
    "yet. Then use `/challenge` in your chat with them: they need only press **Accept**."
)

_RULES = _paragraphs(
    _with_bullets(
        # Translators: a term is in italics where it is taught. On this page a point is a triangle on the board.
        say(
            "Each numbered triangle is a *point*. You are White in the picture below: your checkers travel from point "
            "24 down to 1, and your opponent's go the other way."
        ),
        say(
            "**Moving.** Each die moves one checker that many points; one checker may take both. If both dice show "
            "the same number, you play it four times. You must play every die you can; if only one fits, the larger."
        ),
        say("**Blocking.** You cannot land on a point with two or more opposing checkers."),
        say(
            "**Hitting.** Land on a lone opposing checker (a *blot*) and it goes to the *bar* in the middle. It must "
            "come back in, at the very start of its journey, before its owner moves anything else."
        ),
        say(
            "**Bearing off.** Once all your checkers are on points 1 to 6, your *home board*, a die takes one off the "
            "point of its number. If none is that far back, it takes the furthest."
        ),
        say("**Winning.** Bear off all 15 first."),
    ),
    say(
        "The arrows show a good way to play 3-1, written `8/5 6/5`: two checkers together cannot be hit. Each "
        "player counts from their own side. Against the computer you always see your own numbers; between "
        "members, the numbers follow whoever is to play."
    ),
    say(
        "The figures in the board's corners are **pips**: how many points in all each side has left to move. "
        "Fewer means that you lead the race."
    ),
)

_MATCHES = _with_bullets(
    # Translators: if your language has a word of its own for points of the score, the first sentence may just
    # name it.
    say(
        "Here a *point* is a unit of the score. A 1-point match is one game. With `length` above 1, you play "
        "until someone has that many points."
    ),
    # Translators: here a backgammon is the triple win, and not the game's name.
    say(
        "A win is worth **1**; a **gammon** (the loser has borne off nothing) **2**; a **backgammon** (a gammon "
        "with a checker still on the bar or in the winner's home board) **3**."
    ),
    say(
        "**The cube** multiplies that. Before rolling, you may **double**. Your opponent **passes** and loses the "
        "present stake, or **takes** and plays on for twice as much. Only the taker may double next."
    ),
    say("**Crawford:** the one game after someone first gets within a point of the match has no cube."),
    # Translators: the pace is such as "2 minutes a turn, then a 10-minute reserve". Give time is a button:
    # use its label.
    say(
        "**The clock** in a server, unless the challenge says otherwise: {pace}. Running out loses the match, "
        "unless your opponent presses **Give time** first.",
        pace=pace_text(Terms().pace),
    ),
    say(
        "**Ratings** usually start at {rating}, and move further for longer matches and for upsets.",
        rating=RatingRules().start,
    ),
    # Translators: Verify dice is a button: use its label.
    say(
        "**Fair dice:** the rolls are fixed before the match and kept secret. Afterwards, **Verify dice** checks them."
    ),
)

_COMMANDS = lines(
    bold(say_as("a group of commands", "Play")),
    # Translators: each of these lines is a command, and then what it does. Keep them short.
    say("`/challenge` start a match; add `level` to play the computer"),
    say("`/move` type a play, like `24/18 13/11`, `bar/22`, `6/off` or `8/5(2)`"),
    say("`/roll`, `/double` choose, when you may double"),
    say("`/accept`, `/decline` answer a challenge, a double or a resignation"),
    say("`/resign` give up a game or the match; free before your first play"),
    joined(" · ", [say("`/board` post the board again"), say("`/games` list your matches and offers")]),
    say("`/away` hold your slow clocks for some days"),
    say("`/resume` move a paused match to this channel"),
    bold(say_as("a group of commands", "Improve")),
    say("`/learn` short lessons, from the first move to the cube"),
    say("`/hint` the best play and why, in an unrated match"),
    say("`/review` the mistakes and the luck in a finished match, or in a match file"),
    say("`/practice` your own blunders, as puzzles"),
    say("`/replay`, `/export` step through a finished match, or save it as a file"),
    say("`/position` draw and analyse a position's ID from another program"),
    bold(say_as("a group of commands", "The club")),
    say("`/leaderboard`, `/stats`, `/dice` who is best, and how the dice have run"),
    say("`/result` report a match played over the board"),
    say("`/guest` find a player who is not on Discord, or claim their results as yours"),
    say("`/tournament`, `/admin` for organisers; members join by button"),
    say("`/preferences` language, board direction, pings, fewer taps, and turn alerts by DM"),
    say("`/forget-me` remove your identity from the bot"),
)

_COMMANDS_ANYWHERE = lines(
    bold(say_as("a group of commands", "Play")),
    say("`/challenge` start a match; add `level` to play the computer. A friend needs only the buttons"),
    say("`/move` type a play, like `24/18 13/11`, `bar/22`, `6/off` or `8/5(2)`"),
    say("`/roll`, `/double`, `/accept`, `/decline` the same as the buttons"),
    say("`/resign` give up a game or the match"),
    joined(" · ", [say("`/board` post the board again"), say("`/games` list your matches")]),
    bold(say_as("a group of commands", "Improve")),
    say("`/learn` short lessons, from the first move to the cube"),
    say("`/hint` the best play and why"),
    say("`/review` the mistakes and the luck in a finished match, or in a match file"),
    say("`/practice` your own blunders, as puzzles"),
    say("`/replay`, `/export` step through a finished match, or save it as a file"),
    say("`/position` draw and analyse a position's ID from another program"),
    bold(say_as("a group of commands", "You")),
    say("`/stats` your record and your skill"),
    say("`/preferences` language, board direction, fewer taps, and turn alerts"),
    say("`/forget-me` remove your identity from the bot"),
    small(
        say(
            "Ratings, clocks, leaderboards and tournaments need a server that I am in. In your DM with me, `/games`, "
            "`/practice` and `/stats` cover all your servers and chats."
        )
    ),
)

# Translators: the four pages of the help. Each title is a button too, so keep it short.
_TITLES = say("Overview"), say("How to play"), say("Longer matches"), say("Commands")


def page(number: int, home: Home) -> Post:
    number %= len(_TITLES)
    tabs = flowing([Button(title, routes.HELP(index), disabled=index == number) for index, title in enumerate(_TITLES)])
    if not number:
        learn = Button(say("Learn by playing"), routes.LEARN(), Style.SUCCESS)
        return Post(_overview(home), rows=[[learn], [computer_menu()], tabs])
    body = (_RULES, _MATCHES, _COMMANDS if home.has_ratings else _COMMANDS_ANYWHERE)[number - 1]
    text = lines(laid_out("### {}", _TITLES[number]), body)
    # A translation of one of these pages can outgrow the 2,000 characters of a classic message.
    return Post(text, _good_opening() if body is _RULES else None, rows=[tabs], is_layout=True)


def _overview(home: Home) -> Words:
    steps = (
        _IN_A_SERVER if home.has_ratings else _ANYWHERE,
        say(
            "The dice roll by themselves. On your turn, tap the moves under the board: `13/7` takes a checker "
            "from point 13 to point 7. Only legal moves are offered."
        ),
        # Translators: Undo and Confirm are buttons: use their labels.
        say("**Undo** takes a tap back, and **Confirm** makes the play. `/preferences` can save you that tap."),
    )
    # Translators: the name of the game.
    heading = laid_out("### 🎲 {}", say_as("the game", "Backgammon"))
    aim = say(
        "Two players race 15 checkers each around the board by the roll of two dice. The first to take them "
        "all off wins."
    )
    # Translators: both names in bold are buttons: use their labels.
    for_newcomers = say(
        "Never played? **Learn by playing** takes you to your first game, and **How to play** has the rules "
        "on one page."
    )
    numbered = (laid_out("{}. {}", *each) for each in enumerate(steps, 1))
    return _paragraphs(lines(heading, aim, *numbered), for_newcomers)


def _good_opening() -> Picture:
    play = parse_play(STARTING_POSITION, (3, 1), "8/5 6/5")
    return board_picture(Scene(play.result, Color.WHITE, dice=(3, 1), arrows=play.steps))
