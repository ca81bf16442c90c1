"""What a member is told when their request fails."""

from bot.chat.messages import routes
from bot.chat.messages.quoting import with_quotes_escaped
from bot.chat.messages.words import channel_list, link, name, sentence
from bot.chat.transport.post import Button, Post
from bot.club.errors import AlreadyPlaying, JustPaired, NotSaved, Refusal, WrongChannel
from bot.coach.errors import CoachError
from bot.model.matches import MatchRecord
from bot.sheets.errors import UnreadableSheet
from engine.errors import BackgammonError
from engine.text import Explained, Words, lines, say, sentences

REFUSALS = (Refusal, CoachError, BackgammonError, UnreadableSheet)
"""Errors that say what to do next. They are no fault of the bot's."""

TOO_QUICK = say(
    "Did you mean that? The button had only just appeared, so nothing was done. If you did, press it again."
)
DATABASE_FAILED = say("I cannot use my database just now. Try again shortly; `/board` shows where your match stands.")
DISCORD_FAILED = say("Discord did not take my answer. Try again; `/board` shows where your match stands.")
_NOT_POSTED_YET = say(
    "That is saved. Discord is not taking my posts just now: the board will follow, and no clock runs until then."
)
ONLY_YOU_WOULD_SEE = say(
    "Discord now shows my answers here to you alone, so I have not posted the board. Any move of yours is saved, "
    "and your opponent can bring the board by pressing one of my earlier buttons."
)
NEEDS_A_SERVER = say("That works only in a server that I am in. Here, `/help` lists what you can do.")
SERVERS_ONLY = say("Whoever hosts me has chosen to serve only the servers that I am in.")
ALERTS_REFUSED = say(
    "Discord would not let me send you a direct message, so I have turned your turn alerts off. "
    "Allow direct messages from a server that we share, then use `/preferences turn_alerts:True`."
)
_CANNOT_POST = say("That is saved, but I cannot post here. `/resume` in another channel.")
UPLOADS_LIMITED = say(
    "Discord has limited uploads in this server, so I cannot send files here, and boards come as text. "
    "The server's owner can ask Discord's support about it."
)
SHUT_OUT = say(
    "I am not in this private thread, so I cannot post reminders or results here. "
    "Mention me in a message here, which adds me, or use another channel."
)
UNEXPECTED = say("Something went wrong on my side, and it has been logged. `/board` shows where your match stands.")


def show_board_button(record: MatchRecord) -> Button:
    return Button(say("Show the board"), routes.SHOW_BOARD(record.id))


def not_posted(record: MatchRecord, *, may_pass: bool) -> Post:
    if record.place.takes_unprompted_posts:
        return Post(_NOT_POSTED_YET if may_pass else _CANNOT_POST)
    return Post(say("That is saved, but Discord did not take the board."), rows=[[show_board_button(record)]])


def computer_waits(record: MatchRecord, hindrance: Explained) -> Post:
    why = say("I cannot use my database just now.") if isinstance(hindrance, NotSaved) else hindrance.reason
    text = lines(
        sentences(say("The computer cannot move yet."), why),
        say("The match is saved. Press the button later to go on."),
    )
    return Post(text, rows=[[show_board_button(record)]])


def refusal(error: Explained) -> Post:
    if isinstance(error, AlreadyPlaying) and not error.record.place.takes_unprompted_posts:
        white, red = map(name, error.record.players.both)
        text = say(
            "{white} and {red} are already playing here. Finish that match first, or leave it from its board.",
            white=white,
            red=red,
        )
        return Post(text, rows=[[show_board_button(error.record)]])
    return Post(refusal_text(error))


def refusal_text(error: Explained) -> Words:
    if isinstance(error, WrongChannel):
        return say("In this server, backgammon is played in {channels}.", channels=channel_list(error.allowed))
    if isinstance(error, AlreadyPlaying):
        return say("You two are already playing: {link}", link=link(error.record))
    if isinstance(error, JustPaired):
        paired = say("You have just been paired on those terms: {link}", link=link(error.record))
        return lines(paired, say("For another match, name an opponent."))
    if isinstance(error, UnreadableSheet):
        return with_quotes_escaped(error.reason)
    return sentence(error.reason) if isinstance(error, BackgammonError) else error.reason
