"""What a newcomer reads first. It is posted in the channel, because the browser covers whatever the terminal says."""

from bot.chat.messages.play.challenge import computer_menu
from bot.chat.messages.words import bold
from bot.chat.transport.post import Post
from engine.text import Text, Typed, joined, laid_out, lines, say, say_as


def welcome() -> Post:
    opening = lines(
        laid_out("### {}", say("Welcome to the demo")),
        # Translators: the welcome and a challenge share one phone's screen, so keep its lines as short as the English.
        say("This is the real bot on a simulated Discord, and nothing is kept."),
        _way(say("New to backgammon?"), say("Send {learn}.", learn=Typed("/learn"))),
        _way(say("Play the computer."), say("Choose a level in the menu below.")),
        _way(
            say("Play both sides."),
            # Translators: {accept} is a button's label.
            say("Press {accept}. The page follows whoever is to act.", accept=bold(say("Accept"))),
        ),
        _way(
            say("Run a tournament."),
            # Translators: {join} and {start} are buttons' labels. The members are called "Player 1" to "Player 8".
            say(
                "Send {create}. Press {join}, then {start}. Players 4 to 8 play by themselves.",
                create=Typed("/tournament create swiss 1"),
                join=bold(say("Join")),
                start=bold(say_as("a tournament", "Start")),
            ),
        ),
        _way(say("Play with no server."), say("Tap the channel's name, and go to a DM.")),
    )
    bar = say("At the top, you can view as another member, skip ahead in time, or choose a language.")
    return Post(joined("\n\n", [opening, bar]), rows=[[computer_menu()]])


def _way(aim: Text, how: Text) -> Text:
    return laid_out("- {} {}", bold(aim), how)
