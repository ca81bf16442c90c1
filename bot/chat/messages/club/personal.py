"""A member's preferences, absences, and being forgotten."""

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture, style_of
from bot.chat.messages.questions import question
from bot.chat.messages.words import small, when
from bot.chat.transport.post import Button, Post, Style
from bot.club.play.absences import DAYS_A_YEAR
from bot.language.spoken import code_for, own_name
from bot.model.homes import Home
from bot.model.players import Preferences
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.text import Text, Words, laid_out, lines, plural, say, say_as, sentences

_SWITCH = {True: say_as("a preference", "on"), False: say_as("a preference", "off")}
SIDES = {"left": say_as("the home board's side", "left"), "right": say_as("the home board's side", "right")}


def preferences(chosen: Preferences, home: Home) -> Post:
    code = code_for(chosen.language)
    settings = [
        say("My side at the bottom: **{state}**", state=_SWITCH[chosen.own_side_bottom]),
        say("Home board: **{side}**", side=SIDES["left" if chosen.home_left else "right"]),
        say("High contrast: **{state}**", state=_SWITCH[chosen.high_contrast]),
        say("Pings: **{state}**", state=_SWITCH[chosen.pings]),
        say("Confirm each play: **{state}**", state=_SWITCH[chosen.confirms]),
        say("Bear off for me: **{state}**", state=_SWITCH[chosen.auto_bear_off]),
        say("Language, in every server: **{language}**", language=own_name(code))
        if code
        else say("Language, in every server: **as I have set in Discord**"),
        say("Turn alerts by DM, from every server: **{state}**", state=_SWITCH[chosen.turn_alerts]),
    ]
    sample = board_picture(Scene(STARTING_POSITION, Color.RED, style=style_of(chosen)))
    caption = say("Your board when you play Red.")
    if not home.has_own_preferences:
        # Translators: "these" are the member's preferences.
        reach = say("These hold everywhere, unless you choose otherwise in a server.")
        return Post(_list(say("Your preferences"), settings), sample, small(sentences(caption, reach)))
    settings.append(say("Tell me when someone wants a game: **{state}**", state=_SWITCH[chosen.game_alerts]))
    adopt = Button(say("Use these everywhere"), routes.ADOPT_PREFERENCES())
    return Post(_list(say("Your preferences in this server"), settings), sample, small(caption), [[adopt]])


def _list(heading: Text, items: list[Text]) -> Words:
    return lines(laid_out("### {}", heading), *(laid_out("- {}", each) for each in items))


ADOPTED = say(
    "These are now your own preferences. They hold in DMs, and in any server where you have chosen no others."
)


def absence(was_away: bool, until: float | None, days_left: int) -> Words:
    if until:
        # Translators: daily, relaxed, live and fast are the kinds of clock. The date is like "30 June 2027 22:00".
        state = say(
            "Your daily and relaxed clocks in this server are held until {date}, except in a tournament that rules "
            "that out. Live and fast clocks keep running. Moving, or `/away` with no days, ends it early.",
            date=when(until, "f"),
        )
    elif was_away:
        state = say("Welcome back: your clocks run again.")
    else:
        state = say("You are not away. `/away days` holds your daily and relaxed clocks.")
    # Translators: days on which a member may be away. The allowance is always 20.
    left = plural(
        "You have {count} of your {allowance} days left for these 12 months.",
        "You have {count} of your {allowance} days left for these 12 months.",
        days_left,
        allowance=DAYS_A_YEAR,
    )
    return sentences(state, left)


WHAT_A_CHAT_KEEPS = say(
    "For this chat I keep the players' names and Discord ids, and their matches, until nobody has played here for a "
    "year. I cannot read your messages. You can also have me forget you now."
)


def ask_forget(preface: Text | None = None) -> Post:
    text = say(
        "This cannot be undone. In **every server and chat**, it resigns your matches in progress, takes you off the "
        "leaderboard, and removes your name, Discord id, lessons and preferences. Your opponents keep their "
        'results, against a "Former member". If you play again, you start afresh. '
        "Messages already in Discord stay there. A server that has excluded you keeps your id for that alone."
    )
    forget = Button(say("Forget me"), routes.FORGET_ME(), Style.DANGER)
    return question(lines(preface, text), [forget], say("Keep my data"))
