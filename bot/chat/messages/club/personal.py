"""A member's preferences, absences, and being forgotten."""

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture, style_of
from bot.chat.messages.questions import question
from bot.chat.messages.words import when
from bot.chat.transport.post import Button, Post, Style
from bot.club.play.absences import DAYS_A_YEAR
from bot.model.homes import Home
from bot.model.players import Preferences
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.text import say


def preferences(chosen: Preferences, home: Home) -> Post:
    switch = {True: "on", False: "off"}
    lines = [
        "### Your preferences in this server" if home.has_own_preferences else "### Your preferences",
        f"- My side at the bottom: **{switch[chosen.own_side_bottom]}**",
        f"- Home board: **{'left' if chosen.home_left else 'right'}**",
        f"- High contrast: **{switch[chosen.high_contrast]}**",
        f"- Pings: **{switch[chosen.pings]}**",
        f"- Confirm each play: **{switch[chosen.confirms]}**",
        f"- Bear off for me: **{switch[chosen.auto_bear_off]}**",
        f"- Turn alerts by DM, from every server: **{switch[chosen.turn_alerts]}**",
    ]
    sample = board_picture(Scene(STARTING_POSITION, Color.RED, style=style_of(chosen)))
    caption = "-# Your board when you play Red."
    if not home.has_own_preferences:
        return Post(
            "\n".join(lines), sample, f"{caption} These hold everywhere, unless you choose otherwise in a server."
        )
    lines.append(f"- Tell me when someone wants a game: **{switch[chosen.game_alerts]}**")
    return Post("\n".join(lines), sample, caption, [[Button(say("Use these everywhere"), routes.ADOPT_PREFERENCES())]])


ADOPTED = "These are now your own preferences. They hold in DMs, and in any server where you have chosen no others."


def absence(was_away: bool, until: float | None, days_left: int) -> str:
    allowance = f"You have {days_left} of your {DAYS_A_YEAR} days left for these 12 months."
    if until:
        return (
            f"Your daily and relaxed clocks in this server are held until {when(until, 'f')}, except in a tournament "
            f"that rules that out. Live and fast clocks keep running. "
            f"Moving, or `/away` with no days, ends it early. {allowance}"
        )
    if was_away:
        return f"Welcome back: your clocks run again. {allowance}"
    return f"You are not away. `/away days` holds your daily and relaxed clocks. {allowance}"


WHAT_A_CHAT_KEEPS = (
    "For this chat I keep the players' names and Discord ids, and their matches, until nobody has played here for a "
    "year. I cannot read your messages. You can also have me forget you now."
)


def ask_forget(preface: str = "") -> Post:
    text = (
        "This cannot be undone. In **every server and chat**, it resigns your matches in progress, takes you off the "
        "leaderboard, and removes your name, Discord id, lessons and preferences. Your opponents keep their "
        'results, against a "Former member". If you play again, you start afresh. '
        "Messages already in Discord stay there. A server that has excluded you keeps your id for that alone."
    )
    return question(
        f"{preface}\n{text}".strip(), [Button(say("Forget me"), routes.FORGET_ME(), Style.DANGER)], "Keep my data"
    )
