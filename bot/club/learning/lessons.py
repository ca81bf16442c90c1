"""The course. Progress and posted buttons hold an exercise's place in it, so new ones go at the end."""

from dataclasses import dataclass

from bot.club.learning.exercises import Exercise, Question, Task
from engine.color import Color
from engine.dice import Dice
from engine.formats.ids import Setup
from engine.position import BAR, OFF, Position
from engine.stakes import Stakes

Side = dict[int, int]

_START = {24: 2, 13: 5, 8: 3, 6: 5}
_HOME = {6: 5, 5: 5, 4: 5}
_MATCH_LENGTH = 7


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    exercises: tuple[Exercise, ...]


def _board(dice: Dice | None, mine: Side = _START, theirs: Side = _START, length: int = 1) -> Setup:
    """The learner is White. Each side's checkers are given by its own numbers."""
    return Setup(Position.of(mine, theirs), Color.WHITE, Stakes(length), dice)


def _doubled(theirs: Side) -> Setup:
    return Setup(Position.of(theirs, {1: 2}), Color.RED, Stakes(_MATCH_LENGTH), doubled=True)


def _opening(dice: Dice, text: str, plays: list[str], hint: str, praise: str) -> Task:
    return Task(text=text, setup=_board(dice), plays=plays, hint=hint, praise=praise)


_MOVING = (
    Task(
        text="You are White. Your checkers travel from point 24 down to point 1 and then off the board, while Red's "
        "go the other way. The first to get all 15 off wins.\n"
        "Each die moves one checker that many points: the button 13/9 takes one from point 13 to point 9, with a 4.\n"
        "Tap a move for each die, then Confirm.",
        setup=_board((4, 2)),
        praise="That is a whole turn. The arrows show what you moved.",
    ),
    Task(
        text="One checker may use both dice, stopping on the way. It cannot stop on a point that has two or more of "
        "Red's checkers.\nTake one checker all the way from 24 to 13.",
        setup=_board((6, 5)),
        goal=lambda after: after.mine[13] == 6,
        hint="That is legal, but no checker went from 24 to 13. Play 24/18, and then move that same checker on.",
        praise="It had to play the 6 first, because Red blocks point 19.",
    ),
    Task(
        text="Two of your checkers on a point block Red in the same way. That is called making the point.\n"
        "Make the 7-point.",
        setup=_board((6, 1)),
        goal=lambda after: after.mine[7] == 2,
        hint="You need two checkers on 7. Which is six points away from it, and which one point?",
        praise="Points 8, 7 and 6 are now a wall in front of Red's two last checkers.",
    ),
)

_HITTING = (
    Task(
        text="A checker alone on a point is a blot. If you land on one of Red's, you hit it, and it must start again. "
        "A star marks a hit.\nHit the blot on point 9.",
        setup=_board((4, 2), theirs={24: 1, 16: 1, 13: 5, 8: 3, 6: 5}),
        goal=lambda after: after.theirs[BAR],
        hint="Red's blot is still on point 9. You have checkers four points away from it.",
        praise="Red's checker is on the bar, in the middle, and has lost all the way that it had come.",
    ),
    Task(
        text="Red can hit your blots too, and you have one on point 11.\nPlay so that none of your checkers is alone.",
        setup=_board((5, 3), {24: 2, 13: 4, 11: 1, 8: 3, 6: 5}),
        goal=lambda after: 1 not in after.mine,
        hint="One of your checkers is still alone. Land both dice on a point that you hold already.",
        praise="Red has nothing to hit.",
    ),
)

_THE_BAR = (
    Task(
        text="You have been hit. A checker on the bar must come back in before any other may move: a 1 enters on "
        "point 24, a 2 on 23, and so on.\nEnter, then play the other die.",
        setup=_board((6, 3), {BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}),
        praise="The 6 could not enter, since Red holds point 19. Once you were in with the 3, it was free to play.",
    ),
    Question(
        text="You are on the bar, and Red holds points 19 and 20. You roll 6-5. What happens?",
        setup=_board((6, 5), {BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}),
        answers={
            "Others move": "No other checker may move while you have one on the bar.",
            "I roll again": "Nobody rolls again in backgammon, however bad the roll.",
            "I miss my turn": "Both ways in are blocked. The more points Red holds there, the more a hit costs you.",
        },
        right="I miss my turn",
    ),
)

_BEARING_OFF = (
    Task(
        text="Points 1 to 6 are your home board. Once all your checkers are there, a die takes one off the point "
        "with its number. That is bearing off.\nBring your last checker home, and bear one off.",
        setup=_board((4, 2), {8: 1, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 1}, _HOME),
        goal=lambda after: after.mine[OFF],
        hint="Nothing came off. Use one die to bring the checker on 8 home, and the other to bear off.",
        praise="One off, 14 to go.",
    ),
    Task(
        text="A die that is larger than you need takes off your furthest checker. If the die's point is empty but you "
        "have checkers further back, you must move one of those.\nPlay the 6 and the 2.",
        setup=_board((6, 2), {4: 2, 3: 1, 1: 1}, {4: 2, 3: 2}),
        praise="The 6 took a checker off from point 4. The 2 had to move one, since point 2 was empty when you rolled.",
    ),
)

_DICE = (
    Task(
        text="When both dice show the same number, you play it four times.\nPlay four 3s, with any checkers.",
        setup=_board((3, 3)),
        praise="Doubles move twice as far, so one can turn a race around.",
    ),
    Task(
        text="You must play both dice if there is any way to, even one that you dislike.\nFind the only legal play.",
        setup=_board((6, 1), {24: 1, 6: 5, 5: 5, 4: 4}, {7: 2, 6: 5, 5: 4, 4: 4}),
        praise="Any other 1 would have left you no 6.",
    ),
    Task(
        text="If you can play either die but not both, you must play the larger.\nMove your back checker.",
        setup=_board((6, 3), {24: 1, 3: 4, 2: 5, 1: 5}, {10: 2, 6: 5, 5: 4, 3: 4}),
        praise="The 3 is lost, since point 15 is blocked. In a match I offer only legal moves, so you cannot go wrong.",
    ),
)

_GAMMONS = (
    Question(
        text="A longer match is played to a number of points. A win is worth 1. It is a gammon, worth 2, if the loser "
        "has borne nothing off, and a backgammon, worth 3, if they are also still on the bar or in the winner's home "
        "board.\nYou are about to bear off your last checker. What do you win?",
        setup=_board((2, 1), {1: 1}, {9: 2, 6: 5, 5: 4, 4: 4}, _MATCH_LENGTH),
        answers={
            "1 point": "Count Red's checkers: all 15 are still on the board.",
            "2 points": "Red has none off, so it is a gammon.",
            "3 points": "That needs a red checker on the bar, or on your points 1 to 6. There is none.",
        },
        right="2 points",
    ),
    Task(
        text="Now Red will finish next turn, and you have nothing off.\nSave the gammon.",
        setup=_board((6, 1), {7: 1, 6: 4, 5: 4, 4: 4, 3: 2}, {1: 2}, _MATCH_LENGTH),
        goal=lambda after: after.mine[OFF],
        hint="You still have nothing off, and would lose 2 points. Get home with one die, and bear off with the other.",
        praise="You will lose 1 point, and not 2.",
    ),
)

_THE_CUBE = (
    Question(
        text="Before rolling, you may offer to double the stakes with the cube. Your opponent passes and loses the "
        "present stake, or takes and plays on for twice as much.\n"
        "25 of your 36 rolls bear off both your checkers. If you miss, Red wins. Do you double?",
        setup=_board(None, {3: 1, 2: 1}, {1: 2}, _MATCH_LENGTH),
        answers={
            "Roll": "You are the favourite, and there will be no later chance to raise the stakes.",
            "Double": "Double when you are well ahead, and waiting could make it too late.",
        },
        right="Double",
    ),
    Question(
        text="Red doubles you. 19 of Red's 36 rolls win at once; after the other 17, you win. Do you take?",
        setup=_doubled({5: 1, 2: 1}),
        answers={
            "Take": "Take with one chance in four or better. You then own the cube: only you may double next.",
            "Pass": "Passing 36 times loses 36 points. Taking loses 38 and wins 34, which is only 4 down.",
        },
        right="Take",
    ),
    Question(
        text="This time 34 of Red's 36 rolls win at once. Do you take?",
        setup=_doubled({3: 1, 1: 1}),
        answers={
            "Take": "Taking 36 times loses 68 points and wins 4. Passing loses only 36.",
            "Pass": "Two chances in 36 is far short of one in four, so give up the one point.",
        },
        right="Pass",
    ),
)

_OPENINGS = (
    _opening(
        (3, 1),
        "Every game starts like this, so the good first plays are known. If a roll can make a point in or next to your "
        "home board, it usually should.\nPlay 3-1.",
        ["8/5 6/5"],
        "That makes no new point. Look for two checkers that can land together on the 5-point.",
        "The 5-point is the best that you can make. You have met 6-1 too, which makes the 7-point.",
    ),
    _opening(
        (4, 2),
        "Play 4-2.",
        ["8/4 6/4"],
        "That makes no new point. Your checkers on 8 and 6 are two apart, like the dice, so they can land together.",
        "In the same way, 5-3 makes the 3-point.",
    ),
    _opening(
        (6, 5),
        "6-5 makes no point, but it has a safe play. Which?",
        ["24/13"],
        "That puts a blot where Red can hit it. A checker on 24 can use both dice, and reach a point that you hold.",
        "One back checker is safe, and only one is left to bring round.",
    ),
    _opening(
        (5, 2),
        "Most other rolls do two jobs: bring a checker down from 13, to help make a point next turn, and move one of "
        "the two on 24.\nPlay 5-2 that way.",
        ["24/22 13/8"],
        "That is legal, but it does not do both jobs. Use the 5 from 13, and the 2 from 24.",
        "This early, Red has few points, so a blot or two is a small risk.",
    ),
)

LESSONS = (
    Lesson("Moving", _MOVING),
    Lesson("Hitting", _HITTING),
    Lesson("The bar", _THE_BAR),
    Lesson("Bearing off", _BEARING_OFF),
    Lesson("Doubles and forced dice", _DICE),
    Lesson("Gammons", _GAMMONS),
    Lesson("The cube", _THE_CUBE),
    Lesson("Opening plays", _OPENINGS),
)
COURSE = tuple((lesson, exercise) for lesson in LESSONS for exercise in lesson.exercises)
