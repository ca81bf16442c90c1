"""What `/admin check` posts, and its report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.words import small
from bot.chat.transport.failures import BLOCKED_BY_AUTOMOD, DISCORD_ERRORS, describe, may_have_worked, may_pass
from bot.chat.transport.post import Button, Pings, Post
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.text import Number, Text, Words, joined, laid_out, lines, say

NO_THREADS = say("No thread can be opened here, so there is room for one match at a time, and for no tournament.")
# Translators: in this file, the words with capitals are Discord's permissions and menus: use its own names for them.
THREAD_IS_LEFT = say("The test thread is archived, since deleting it takes Manage Threads.")
# Translators: the name of the thread that `/admin check` opens as a test.
THREAD_NAME = say("Backgammon check")


class Trial(Enum):
    ANSWER = auto()
    POST = auto()
    EDIT = auto()
    RETIRE = auto()
    HISTORY = auto()
    PING = auto()
    THREAD = auto()
    CLEAN_UP = auto()
    CLOSE_THREAD = auto()


_UNLOCK = say("Unlock this thread if it is locked, or use another channel.")
_TRIALS = {
    Trial.ANSWER: (say("Answering a command"), say("Try again. If it goes on, the host should look in my log.")),
    Trial.POST: (say("Posting a picture"), _UNLOCK),
    # Translators: one of the steps that are tested. "It" is the test post, here and in the next two.
    Trial.EDIT: (say("Editing it"), _UNLOCK),
    Trial.RETIRE: (say("Taking its button off"), say("Allow me View Channel here.")),
    Trial.HISTORY: (
        say("Finding it again"),
        say("Allow me Read Message History here, or an outage can leave a board posted twice."),
    ),
    Trial.PING: (
        say("Pinging you with a reminder"),
        say("Allow me View Channel, Send Messages, Attach Files and Embed Links here."),
    ),
    Trial.THREAD: (say("Opening a thread"), say("Allow me Create Public Threads and Send Messages in Threads here.")),
    Trial.CLEAN_UP: (say("Removing my posts"), say("Delete them by hand.")),
    Trial.CLOSE_THREAD: (say("Closing the thread"), say("Delete it by hand.")),
}
"""What each is called, and what usually mends it."""


@dataclass(frozen=True, slots=True)
class Finding:
    trial: Trial
    seconds: float
    failure: Exception | None


def sample_board(text: Text) -> Post:
    picture = board_picture(Scene(STARTING_POSITION, Color.WHITE))
    return Post(text, picture, rows=[[Button(say("A test button"), routes.DISMISS(), disabled=True)]], is_classic=True)


def retired() -> Post:
    return Post(say("A test post, without its button."), is_classic=True)


def reminder(user_id: int) -> Post:
    return replace(
        sample_board(say("{name}, this is a test ping.", name=f"<@{user_id}>")), pings=Pings([user_id], by=None)
    )


def in_thread() -> Post:
    return Post(say("A test thread from `/admin check`. It can be deleted."))


def report(missing: Sequence[Words], obstacles: list[Words], findings: list[Finding], remarks: list[Words]) -> Words:
    is_well = not (missing or obstacles or any(each.failure for each in findings))
    was_pinged = any(each.trial is Trial.PING and not each.failure for each in findings)
    muted = say("If no ping reached you, this channel or server is muted in your notification settings.")
    return lines(
        laid_out("### {}", say("Everything works here") if is_well else say("Something needs mending here")),
        _permissions(missing),
        *(laid_out("❌ {}", each) for each in obstacles),
        *map(_line, findings),
        small(muted if was_pinged else None),
        *map(small, remarks),
    )


def _permissions(missing: Sequence[Words]) -> Text:
    if not missing:
        return laid_out("✅ {}", say("Permissions: I have all that I ask for"))
    names = joined(", ", missing)
    lack = say("Permissions: I lack **{permissions}**. Add them under Edit Channel, Permissions.", permissions=names)
    return laid_out("❌ {}", lack)


def _line(finding: Finding) -> Text:
    (step, remedy), error = _TRIALS[finding.trial], finding.failure
    # Translators: how long a step of the test took, as in "Posting a picture: 120 ms".
    timed = say("{step}: {milliseconds} ms", step=step, milliseconds=Number(1000 * finding.seconds))
    if not error:
        return laid_out("✅ {}", timed)
    if not isinstance(error, DISCORD_ERRORS):
        return laid_out("❌ {}. {}", timed, remedy)
    if may_have_worked(error):
        remedy = say("Discord gave no proper answer. Try again; if it goes on, the host should check their network.")
    elif may_pass(error):
        remedy = say("Discord is limiting how often I may do that. Try again in a few minutes.")
    elif getattr(error, "code", None) in BLOCKED_BY_AUTOMOD:
        remedy = say("AutoMod blocked it. Exempt my role from that rule.")
    return laid_out("❌ {} (`{}`). {}", timed, describe(error), remedy)
