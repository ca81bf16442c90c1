"""What `/admin check` posts, and its report."""

from dataclasses import dataclass
from enum import Enum

from bot.chat.messages.pictures import board_picture
from bot.chat.transport.failures import (
    BLOCKED_BY_AUTOMOD,
    DISCORD_ERRORS,
    UPLOADS_LIMITED,
    describe,
    may_have_worked,
    may_pass,
)
from bot.chat.transport.post import Post
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION


class Trial(Enum):
    """Each with what usually mends it."""

    ANSWER = "Answering a command", "Try again. If it goes on, the host should look in my log."
    POST = "Posting a picture", "Allow me View Channel, Send Messages, Attach Files and Embed Links here."
    EDIT = "Editing it", "Allow me View Channel and Attach Files here."
    HISTORY = "Finding it again", "Allow me Read Message History here, or an outage can leave a board posted twice."
    PING = "Pinging you", "Allow me View Channel and Send Messages here."
    THREAD = "Opening a thread", "Allow me Create Public Threads and Send Messages in Threads, in a text channel."
    CLEAN_UP = "Removing my posts", "Delete them by hand."
    CLOSE_THREAD = "Closing the thread", "Delete it by hand."


@dataclass(frozen=True, slots=True)
class Finding:
    trial: Trial
    seconds: float
    failure: Exception | None


async def sample_board(text: str) -> Post:
    return Post(text, await board_picture(Scene(STARTING_POSITION, Color.WHITE)))


def ping(user_id: int) -> Post:
    return Post(f"<@{user_id}>, this is a test ping.", pings=[user_id])


def in_thread() -> Post:
    return Post("A test thread from `/admin check`. It can be deleted.")


def report(missing: list[str], findings: list[Finding], *, thread_is_left: bool) -> str:
    is_well = not missing and not any(each.failure for each in findings)
    lines = ["### Everything works here" if is_well else "### Something needs mending here"]
    if missing:
        lines.append(f"❌ Permissions: I lack **{', '.join(missing)}**. Add them under Edit Channel, Permissions.")
    else:
        lines.append("✅ Permissions: I have all that I ask for")
    lines += map(_line, findings)
    if any(each.trial is Trial.PING and not each.failure for each in findings):
        lines.append("-# If no ping reached you, this channel or server is muted in your notification settings.")
    if thread_is_left:
        lines.append("-# The test thread is archived, since deleting it takes Manage Threads.")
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
    elif getattr(error, "code", None) == UPLOADS_LIMITED:
        remedy = "Discord has limited uploads in this server. Its owner should ask Discord's support."
    return f"❌ {timed} ({describe(error)}). {remedy}"
