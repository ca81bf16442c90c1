"""What the terms on a page mean. Each meaning stands without the others, given the course's first lessons."""

from bot.chat.messages import routes
from bot.chat.transport.post import Button, Post
from bot.coach.analysis import BLUNDER_THRESHOLD, ERROR_THRESHOLD
from bot.coach.jargon import Jargon
from engine.text import Number, laid_out, lines, say

_MEANINGS = {
    # Translators: this file is the glossary. Each term in bold must be the word that the other messages use for it.
    Jargon.NOTATION: say("**`13/8`** moves a checker from point 13 to point 8. `*` is a hit, and `(2)` means twice."),
    Jargon.PIP: say("**Pip:** the distance from one point to the next. Whoever has fewer left to go leads the race."),
    Jargon.MADE_POINT: say("**Make a point:** put two checkers on it, so that the opponent cannot land there."),
    Jargon.BLOT: say("**Blot:** a checker alone on a point, which the opponent can hit."),
    Jargon.HIT: say("**Hit:** land on a lone checker. It goes to the **bar**, and must **enter** again at the start."),
    Jargon.HOME_BOARD: say("**Home**, or a player's **board:** their last six points. The opponent's is 19 to 24."),
    Jargon.OUTFIELD: say("**Outfield:** points 7 to 18."),
    Jargon.BEAR_OFF: say("**Bear off:** take checkers off the board, once all are on points 1 to 6."),
    Jargon.SHOT: say(
        "**Shot:** a chance to hit. Two dice can fall in 36 ways, and 11 shots means that 11 of them hit."
    ),
    Jargon.DIRECT_NUMBER: say("**Direct number:** one that hits with a single die."),
    Jargon.DUPLICATION: say(
        "**Duplicate:** leave the opponent needing one number for two jobs, so fewer rolls are good."
    ),
    Jargon.BUILDER: say("**Builder:** a free checker within one die of a point that you want to make."),
    Jargon.SPARE: say("**Spare:** a checker that can move without giving up a point. A **stripped** point has none."),
    Jargon.SLOT: say("**Slot:** put one checker on a point, hoping to add a second next turn."),
    Jargon.COVER: say("**Cover:** add a second checker to a lone one."),
    Jargon.PRIME: say(
        "**Prime:** a wall of points held in a row. From its **edge**, right behind it, a 6 can leap it."
    ),
    Jargon.ATTACK_ZONE: say("**Attack zone:** points 1 to 11, near enough to attack a checker on your last six."),
    Jargon.BURY: say("**Bury:** move a checker to point 1 or 2, where it can no longer help."),
    Jargon.BACK_CHECKER: say("**Back checker:** one on point 18 or beyond. To **split** is to move two of them apart."),
    Jargon.ANCHOR: say(
        "**Anchor:** a point that you hold among points 18 to 24. It is a safe place to wait or come in."
    ),
    Jargon.CONTACT: say("**Contact:** the sides have yet to pass each other, so a hit is still possible."),
    Jargon.CLEAR: say("**Clear:** move every checker off a point, leaving none alone."),
    Jargon.CROSSOVER: say("**Crossover:** a move from one quarter of the board into the next."),
    Jargon.WASTE: say(
        "**Waste:** a big die spent on a short move. A **gap** is an empty point, whose die takes none off."
    ),
    Jargon.GAMMON: say(
        "**Gammon:** a win before the loser has a checker off. It scores double. A **backgammon** scores "
        "triple: the loser is also still on the bar, or on the winner's last six points."
    ),
    Jargon.CUBE: say(
        "**Double:** offer, with the **cube**, to play for twice as much. The opponent **takes** and plays "
        "on, or **passes** and loses the game."
    ),
    # Translators: explain the form that you use for "It is {ours}-away against {theirs}-away."
    Jargon.AWAY: say(
        "**5-away:** needing 5 more to win the match. The score of the side that must decide is given first."
    ),
    Jargon.CRAWFORD: say(
        "**Crawford:** the game after someone first gets within 1 of the match. Nobody may double in it."
    ),
    Jargon.WINDOW: say(
        "**Doubling window:** the winning chances at which a double can pay and the opponent should still "
        "take. It moves with the score, and with how many wins are gammons."
    ),
    Jargon.TAKE_POINT: say("**Take point:** the least chance of winning with which taking is better than passing."),
    Jargon.TOO_GOOD: say(
        "**Too good:** so far ahead that playing on for a gammon is worth more than the opponent's pass."
    ),
    Jargon.MONEY_PLAY: say("**Money play:** each game counts for itself, with no score to reach."),
    Jargon.JACOBY: say("**Jacoby rule:** a gammon counts only once someone has doubled."),
    Jargon.BEAVER: say("**Beaver:** take a double and double again at once. A **raccoon** does the same to a beaver."),
    Jargon.EQUITY: say(
        "**Equity:** what a position is worth on average, where a win is +1 and a loss is −1. Losing 0.1 "
        "is like winning 5 games fewer in 100."
    ),
    Jargon.BLUNDER: say(
        "**Error:** a mistake that loses {error} or more in equity. From {blunder} it is a **blunder**.",
        error=Number(ERROR_THRESHOLD, 2),
        blunder=Number(BLUNDER_THRESHOLD, 2),
    ),
    Jargon.DECISION: say("**Decision:** a turn with a real choice. Forced and obvious ones are not counted."),
    Jargon.PR: say(
        "**PR:** performance rating, which measures what your mistakes lose in an average decision. 0 is "
        "perfect, under 5 is expert, and 25 is a beginner."
    ),
    Jargon.LUCK: say(
        "**Luck:** what a player's rolls gave them or cost them, compared with average rolls. "
        "Both players can be unlucky, and chances that swing to and fro can add up to more than 100%."
    ),
    # Translators: the five words in bold are the entries with the context "kind of decision".
    Jargon.KIND: say(
        "**Kinds of decision:** **cube** is about doubling. The rest are the plan that a position calls for: "
        "**race** for home, **attack** a lone checker, build a wall (a **prime**), or wait on a far point (an "
        "**anchor**)."
    ),
}


def glossary_button(jargon: Jargon) -> Button:
    # Translators: opens a glossary. It shares a phone's row with three small buttons: about 13 letters.
    return Button(say("Explain terms"), routes.GLOSSARY(int(jargon)), disabled=not jargon)


def meanings(bits: int) -> Post:
    found = (laid_out("- {}", meaning) for term, meaning in _MEANINGS.items() if bits & term.value)
    # Translators: terms are backgammon's special words.
    return Post(lines(laid_out("### {}", say("Terms on that page")), *found), is_layout=True)
