"""The words around the messages. The page asks for them by these keys, and fills in what is left in braces."""

from engine.text import Language, say, say_as

_NAME, _PLACE, _TIME = "{name}", "{place}", "{time}"
_LABELS = {
    "title": say("Backgammon demo"),
    "back": say("Back to the channel"),
    "places": say("Go to a channel, a thread or a DM"),
    "members": say("View as another member"),
    "language": say("Language"),
    # Translators: a button that puts the demo's clock forward. There is room for about 10 letters.
    "skip": say_as("time", "Skip"),
    "skips": say("Skip ahead in time"),
    "messages": say("Messages"),
    "earlier": say("Show earlier messages"),
    "latest": say("Go to the latest message"),
    "suggestions": say("Suggestions"),
    "commands": say("Show the commands"),
    # Translators: a noun, in the empty line where a message is typed.
    "message": say("Message"),
    # Translators: in the empty line where a message is typed. There is room for about 28 letters.
    "typeSlash": say("Type / for commands"),
    # Translators: a button beside the line where a message is typed. One short word.
    "send": say("Send"),
    # Translators: under a private message. Use Discord's own words.
    "private": say("Only you can see this"),
    # Translators: under a private message. Use Discord's own words.
    "dismiss": say("Dismiss message"),
    # Translators: a file's size in kilobytes.
    "kilobytes": say("{size} KB", size="{size}"),
    "buttonsOnly": say("You have not added the app, so you play by buttons."),
    "waiting": say("Waiting for {name}.", name=_NAME),
    # Translators: {place} is the name of a channel, a thread or a chat. The line holds about 50 letters.
    "waitingElsewhere": say("Waiting for {name} in {place}", name=_NAME, place=_PLACE),
    # Translators: {place} is the name of a channel, a thread or a chat.
    "turnElsewhere": say("Your turn in {place}", place=_PLACE),
    "turn": say("Your turn, {name}.", name=_NAME),
    # Translators: the line holds about 50 letters.
    "challenged": say("{name}, you can accept a challenge.", name=_NAME),
    "channel": say("The club's server"),
    "group": say("A group DM, with no server"),
    "unread": say("There is a new message"),
    "organiser": say("An organiser"),
    "ordinary": say("An ordinary member"),
    # Translators: the heading of a list of channels and chats.
    "goTo": say("Go to"),
    # Translators: the heading of a list of members, one of whom the visitor then plays.
    "viewAs": say("View as"),
    "skipHour": say("Skip an hour"),
    "skipDay": say("Skip a day"),
    # Translators: {time} is a weekday, a date and a time of day. The clocks are those of matches.
    "beforeSkip": say("It is {time}. Your clocks run on while you skip.", time=_TIME),
    # Translators: the regulars are the demo's members who play by themselves.
    "skipping": say("Skipping ahead… It can take a minute if the regulars have matches to play."),
    # Translators: {time} is a date and a time of day.
    "skipped": say("It is now {time}.", time=_TIME),
    "skipStopped": say("The skip stopped early, because a check-in or a new match needs you."),
    "messageGone": say("That message is no longer there."),
    "stopped": say("The demo has stopped. Start it again in the terminal."),
    "failed": say("The demo could not do that. The terminal says why."),
}


def labels(language: Language) -> dict[str, str]:
    return {key: language.word(text) for key, text in _LABELS.items()}
