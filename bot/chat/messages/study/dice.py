"""Whether the dice are fair, for people who are not programmers."""

import math
from collections import Counter

from bot.chat.messages.words import count, jump, name
from bot.chat.transport.post import Post
from bot.model.matches import MatchRecord
from bot.model.players import Member
from engine.dice import Dice, commitment
from engine.formats.proof import RollCheck

_USUAL_SPREAD = 1.96
"""Standard deviations: fair dice stay within this 19 times in 20."""


def proof(record: MatchRecord, check: RollCheck) -> str:
    if check.altered:
        return f"### ❌ The dice do not check out\nIn my own record, {check.altered}. Please tell the server's admins."
    assert record.start
    start = jump(record.home, record.start.channel_id, record.start.message_id)
    rolls = check.checked + check.ties
    verdict = "The one roll checks out" if rolls == 1 else f"All {rolls:,} rolls check out"
    return (
        f"### ✅ {verdict}\n"
        "Before the first roll I sealed a secret number and posted its fingerprint, like handing you a sealed "
        "envelope. Every roll follows from that number and from the id that Discord gave that message. "
        "I have just opened the envelope and worked out each roll again.\n"
        f"**Check the seal:** the [first message]({start}) should be unedited, and show\n`{commitment(record.seed)}`\n"
        "**This proves** that the dice were fixed before play, so no roll was changed to suit the position "
        "or the score.\n"
        "**It does not prove** that whoever hosts me played fair beforehand: they could read the number during a "
        "match, or alter me to try many numbers and seal one that they liked.\n"
        f"-# Seed `{record.seed.hex()}` · salt `{record.salt}`\n"
        "-# To take nothing on my word, export the match and check it yourself with `backgammon verify`."
    )


def comparison(member: Member, own: Counter[Dice], everyone: Counter[Dice]) -> Post:
    parts = [_statistics(f"🎲 {name(member)}", own), _statistics("🎲 **This server**", everyone)]
    note = '-# Opening rolls are left out, as they cannot be doubles. Fair dice stray outside "usually" one time in 20.'
    return Post("\n\n".join([*parts, note]))


def _statistics(title: str, rolls: Counter[Dice]) -> str:
    total = rolls.total()
    if not total:
        return f"{title}: no rolls in finished matches yet."
    doubles = sum(times for (high, low), times in rolls.items() if high == low)
    faces = [sum(dice.count(face) * times for dice, times in rolls.items()) for face in range(1, 7)]
    pips = sum(sum(dice) * (2 if dice[0] == dice[1] else 1) * times for dice, times in rolls.items())
    return (
        f"{title}: {count(total, 'roll')}\n"
        f"- Doubles: **{doubles:,}** ({doubles / total:.1%}); {_expected(total)}\n"
        f"- Faces 1 to 6: {', '.join(f'{each:,}' for each in faces)}; for each, {_expected(2 * total)}\n"
        f"- Pips a roll: **{pips / total:.2f}**; chance predicts 8.17"
    )


def _expected(trials: int) -> str:
    """For an event that happens one time in six."""
    mean, spread = trials / 6, _USUAL_SPREAD * math.sqrt(trials * 5 / 36)
    return f"chance predicts {mean:,.0f}, and usually {max(mean - spread, 0):,.0f} to {mean + spread:,.0f}"
