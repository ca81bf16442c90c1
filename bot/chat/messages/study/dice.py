"""Whether the dice are fair, for people who are not programmers."""

import math
from collections import Counter

from bot.chat.messages.words import bold, jump, name, small
from bot.chat.transport.post import Post
from bot.model.matches import MatchRecord
from bot.model.players import Member
from engine.dice import Dice, commitment, dice_text
from engine.formats.proof import AlteredRoll, RollCheck
from engine.text import Number, Percent, Text, Words, joined, laid_out, lines, plural, say, sentences

_USUAL_SPREAD = 1.96
"""Standard deviations: fair dice stay within this 19 times in 20."""
_MEAN_PIPS = 49 / 6


def proof(record: MatchRecord, check: RollCheck) -> Words:
    if check.altered:
        heading = laid_out("### ❌ {}", say("The dice do not check out"))
        return lines(heading, sentences(_alteration(check.altered), say("Please tell the server's admins.")))
    assert record.start
    start = jump(record.home, record.start.channel_id, record.start.message_id)
    verdict = plural("The one roll checks out", "All {count} rolls check out", check.checked + check.ties)
    return lines(
        laid_out("### ✅ {}", verdict),
        say(
            "Before the first roll I sealed a secret number and posted its fingerprint, like handing you a sealed "
            "envelope. Every roll follows from that number and from the id that Discord gave that message. "
            "I have just opened the envelope and worked out each roll again."
        ),
        # Translators: the fingerprint follows, on the next line.
        say("**Check the seal:** the [first message]({link}) should be unedited, and show", link=start),
        f"`{commitment(record.seed)}`",
        say(
            "**This proves** that the dice were fixed before play, so no roll was changed to suit the position "
            "or the score."
        ),
        say(
            "**It does not prove** that whoever hosts me played fair beforehand: they could read the number during a "
            "match, or alter me to try many numbers and seal one that they liked."
        ),
        # Translators: as in cryptography. The seed is the secret number, and the salt is the first message's id.
        small(say("Seed {seed} · salt {salt}", seed=f"`{record.seed.hex()}`", salt=f"`{record.salt}`")),
        small(say("To take nothing on my word, export the match and check it yourself with `backgammon verify`.")),
    )


def _alteration(roll: AlteredRoll) -> Text:
    if roll.expected == roll.found:
        return say(
            "In my own record, roll {number} (game {game}) is given to the wrong player.",
            number=roll.number,
            game=roll.game,
        )
    # Translators: {expected} and {found} are rolls, such as "6-2".
    return say(
        "In my own record, roll {number} (game {game}) should be {expected}, not {found}.",
        number=roll.number,
        game=roll.game,
        expected=dice_text(roll.expected),
        found=dice_text(roll.found),
    )


def comparison(member: Member, own: Counter[Dice], everyone: Counter[Dice]) -> Post:
    parts = [_statistics(name(member), own), _statistics(bold(say("This server")), everyone)]
    # Translators: doubles here are rolls such as 3-3. "Usually" quotes the lines above it.
    note = say(
        'Opening rolls are left out, as they cannot be doubles. Fair dice stray outside "usually" one time in 20.'
    )
    return Post(joined("\n\n", [*(laid_out("🎲 {}", each) for each in parts), small(note)]))


def _statistics(whose: Text, rolls: Counter[Dice]) -> Words:
    total = rolls.total()
    if not total:
        # Translators: {name} is a member's, or "This server".
        return say("{name}: no rolls in finished matches yet.", name=whose)
    doubles = sum(times for (high, low), times in rolls.items() if high == low)
    faces = [sum(dice.count(face) * times for dice, times in rolls.items()) for face in range(1, 7)]
    pips = sum(sum(dice) * (2 if dice[0] == dice[1] else 1) * times for dice, times in rolls.items())
    figures = [
        # Translators: doubles here are rolls such as 3-3. {share} is a percentage, and the rest are numbers of rolls.
        say(
            "Doubles: **{doubles}** ({share}); chance predicts {mean}, and usually {low} to {high}",
            doubles=Number(doubles),
            share=Percent(doubles / total, 1),
            **_expected(total),
        ),
        # Translators: {times} is six numbers: how often each face of a die came up.
        say(
            "Faces 1 to 6: {times}; for each, chance predicts {mean}, and usually {low} to {high}",
            times=joined(", ", map(Number, faces)),
            **_expected(2 * total),
        ),
        # Translators: the average number of pips in a roll.
        say(
            "Pips a roll: **{pips}**; chance predicts {mean}", pips=Number(pips / total, 2), mean=Number(_MEAN_PIPS, 2)
        ),
    ]
    title = plural("{name}: {count} roll", "{name}: {count} rolls", total, name=whose)
    return lines(title, *(laid_out("- {}", each) for each in figures))


def _expected(trials: int) -> dict[str, Text]:
    """For an event that happens one time in six."""
    mean, spread = trials / 6, _USUAL_SPREAD * math.sqrt(trials * 5 / 36)
    return {"mean": Number(mean), "low": Number(max(mean - spread, 0)), "high": Number(mean + spread)}
