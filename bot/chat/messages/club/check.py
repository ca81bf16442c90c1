"""What `/admin check` posts, and its report."""

from dataclasses import dataclass, replace
from enum import Enum

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.transport.failures import BLOCKED_BY_AUTOMOD, DISCORD_ERRORS, describe, may_have_worked, may_pass
from bot.chat.transport.post import Button, Pings, Post
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.text import say

NO_THREADS = "No thread can be opened here, so there is room for one match at a time, and for no tournament."
THREAD_IS_LEFT = "The test thread is archived, since deleting it takes Manage Threads."


class Trial(Enum):
    """Each with what usually mends it."""

    ANSWER = "Answering a command", "Try again. If it goes on, the host should look in my log."
    POST = "Posting a picture", "Unlock this thread if it is locked, or use another channel."
    EDIT = "Editing it", "Unlock this thread if it is locked, or use another channel."
    RETIRE = "Taking its button off", "Allow me View Channel here."
    HISTORY = "Finding it again", "Allow me Read Message History here, or an outage can leave a board posted twice."
    PING = "Pinging you with a reminder", "Allow me View Channel, Send Messages, Attach Files and Embed Links here."
    THREAD = "Opening a thread", "Allow me Create Public Threads and Send Messages in Threads here."
    CLEAN_UP = "Removing my posts", "Delete them by hand."
    CLOSE_THREAD = "Closing the thread", "Delete it by hand."


@dataclass(frozen=True, slots=True)
class Finding:
    trial: Trial
    seconds: float
    failure: Exception | None


def sample_board(text: str) -> Post:
    picture = board_picture(Scene(STARTING_POSITION, Color.WHITE))
    return Post(text, picture, rows=[[Button(say("A test button"), routes.DISMISS(), disabled=True)]], is_classic=True)


def retired() -> Post:
    return Post(say("A test post, without its button."), is_classic=True)


def reminder(user_id: int) -> Post:
    return replace(sample_board(f"<@{user_id}>, this is a test ping."), pings=Pings([user_id], by=None))


def in_thread() -> Post:
    return Post(say("A test thread from `/admin check`. It can be deleted."))


def report(missing: list[str], obstacles: list[str], findings: list[Finding], remarks: list[str]) -> str:
    is_well = not (missing or obstacles or any(each.failure for each in findings))
    lines = ["### Everything works here" if is_well else "### Something needs mending here"]
    if missing:
        lines.append(f"❌ Permissions: I lack **{', '.join(missing)}**. Add them under Edit Channel, Permissions.")
    else:
        lines.append("✅ Permissions: I have all that I ask for")
    lines += [f"❌ {each}" for each in obstacles]
    lines += map(_line, findings)
    if any(each.trial is Trial.PING and not each.failure for each in findings):
        lines.append("-# If no ping reached you, this channel or server is muted in your notification settings.")
    lines += [f"-# {each}" for each in remarks]
    return "\n".join(lines)


def _line(finding: Finding) -> str:
    what, remedy = finding.trial.value
    timed, error = f"{what}: {1000 * finding.seconds:,.0f} ms", finding.failure
    if not error:
        return f"✅ {timed}"
    if not isinstance(error, DISCORD_ERRORS):
        return f"❌ {timed}. {remedy}"
    if may_have_worked(error):
        remedy = "Discord gave no proper answer. Try again; if it goes on, the host should check their network."
    elif may_pass(error):
        remedy = "Discord is limiting how often I may do that. Try again in a few minutes."
    elif getattr(error, "code", None) in BLOCKED_BY_AUTOMOD:
        remedy = "AutoMod blocked it. Exempt my role from that rule."
    return f"❌ {timed} ({describe(error)}). {remedy}"
