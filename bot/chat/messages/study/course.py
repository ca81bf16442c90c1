"""The course. Progress and posted buttons hold an exercise's place in it, so new ones go at the end.

A word is in bold where it is taught, and no page uses it before that.
"""

from dataclasses import dataclass

from bot.club.learning.exercises import Answer, Exercise, Note, Question, Task
from engine.board_parts import BoardPart
from engine.color import Color
from engine.dice import Dice
from engine.formats.positions.ids import Setup
from engine.position import BAR, OFF, Position
from engine.stakes import Stakes
from engine.text import Text, lines, plural, say

Side = dict[int, int]

_START = {24: 2, 13: 5, 8: 3, 6: 5}
_HOME = {6: 5, 5: 5, 4: 5}
_TWO_LEFT = {1: 2}
_MATCH_LENGTH = 7


@dataclass(frozen=True, slots=True)
class Lesson:
    title: Text
    exercises: tuple[Exercise, ...]
    shows_cube: bool = False


def _board(dice: Dice | None, mine: Side = _START, theirs: Side = _START, length: int = 1) -> Setup:
    """The learner is White. Each side's checkers are given by its own numbers."""
    return Setup(Position.of(mine, theirs), Color.WHITE, Stakes(length), dice)


def _doubled(theirs: Side, mine: Side = _TWO_LEFT) -> Setup:
    return Setup(Position.of(theirs, mine), Color.RED, Stakes(_MATCH_LENGTH), doubled=True)


_MOVING = (
    Task(
        name="two-checkers",
        notes=(
            Note(
                lines(
                    # Translators: this file is a course for someone who has never played, in the order that it is
                    # read. A term is in bold where it is taught: use the terms table's word. The learner is
                    # White, and Red is the opponent. A point is a triangle on the board, unless it is scored.
                    # Notation such as 13/9, bar/22 and 4/off stays as it is.
                    say(
                        "Backgammon is a race between two players. You are White. Your 15 white discs are your "
                        "**checkers**."
                    ),
                    # Translators: if your language has only one way to name a point, leave the second out.
                    say(
                        "Each of the 24 triangles is a **point**, and has a number. The one in the yellow frame is "
                        "point 10, also called the 10-point."
                    ),
                ),
                _board(None),
                BoardPart.POINT,
            ),
            Note(
                lines(
                    say(
                        "Your checkers follow the arrows: from point 24 round to point 1, and then off the board. "
                        "They never move backwards. Red's go the opposite way."
                    ),
                    say("The first player to get all 15 off wins."),
                ),
                _board(None),
                BoardPart.PATH,
            ),
            Note(
                lines(
                    say("A **pip** is the distance from one point to the next."),
                    say(
                        "The figures in the yellow frames say how many pips each side must still travel to get every "
                        "checker off. Both start with 167, and the side with fewer leads the race."
                    ),
                ),
                _board(None),
                BoardPart.PIPS,
            ),
        ),
        teaching=say(
            "On your turn you roll two dice. Each die moves one checker that many pips: the button 13/9 uses the 4, "
            "to go from point 13 to point 9."
        ),
        # Translators: Confirm is a button: use its label.
        request=say("Tap a move for each die, then Confirm."),
        setup=_board((4, 2)),
        # Translators: a move uses one die, and a play is the whole turn's moves. Use two different words.
        praise=say("The moves of one turn are called a **play**. The arrows show yours."),
    ),
    Task(
        name="one-checker-two-dice",
        teaching=say(
            "One checker may use both dice, stopping on the way. It cannot stop where Red has two or more checkers: "
            "such a point is **blocked**."
        ),
        request=say("Take one checker from 24 to 13."),
        setup=_board((6, 5)),
        goal=lambda after: after.mine[13] == 6,
        hint=say("That is legal, but no checker went from 24 to 13. Play 24/18, and then move that same checker on."),
        praise=say("It had to use the 6 first, because point 19 is blocked. A stack of over five shows its count."),
    ),
    Task(
        name="making-a-point",
        teaching=say(
            "Two of your checkers on a point block Red in the same way. Putting them there is **making** the point, "
            "and you **hold** it while they stay."
        ),
        # Translators: to put two checkers on point 7.
        request=say("Make the 7-point."),
        setup=_board((6, 1)),
        goal=lambda after: after.mine[7] == 2,
        hint=say(
            "You need two checkers on point 7. Which of yours is six pips away from it, and which is one pip away?"
        ),
        praise=say("Points 8, 7 and 6 are now a wall in front of Red's two checkers on point 1."),
    ),
)

_HITTING = (
    Task(
        name="hitting",
        teaching=say(
            "A checker alone on a point is a **blot**. If you land on one of Red's, you **hit** it, and it must "
            "start again. A button with a star makes a hit."
        ),
        request=say("Hit the blot on point 9."),
        setup=_board((4, 2), theirs={24: 1, 16: 1, 13: 5, 8: 3, 6: 5}),
        goal=lambda after: after.theirs[BAR],
        hint=say("Red's blot is still on point 9. You have checkers four pips away from it."),
        praise=say(
            "Red's checker now waits on the **bar**, the strip down the middle. It has its whole journey to make."
        ),
    ),
    Task(
        name="covering-a-blot",
        teaching=say("Red can hit your blots too, and you have one on point 11."),
        request=say("Play so that you have no blot left."),
        setup=_board((5, 3), {24: 2, 13: 4, 11: 1, 8: 3, 6: 5}),
        goal=lambda after: 1 not in after.mine,
        hint=say("One of your checkers is alone. Move the blot, and land both dice on a point that you hold already."),
        praise=say("Red has nothing to hit."),
    ),
)

_ONE_HIT = {BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}
_THE_BAR = (
    Task(
        name="entering",
        notes=(
            Note(
                lines(
                    say(
                        "Red has hit one of your checkers, which is now on the bar. It must come back in, or "
                        "**enter**, before any other may move."
                    ),
                    say(
                        "It starts its journey again: a 1 enters on point 24, a 2 on 23, and so on to a 6 on point "
                        "19. It cannot enter on a blocked point."
                    ),
                ),
                _board(None, _ONE_HIT),
            ),
        ),
        teaching=say("The button bar/22 enters on point 22."),
        request=say("Enter, then play the other die."),
        setup=_board((6, 3), _ONE_HIT),
        praise=say(
            "The 6 could not enter, since Red holds point 19. Once you were in with the 3, you could use the 6."
        ),
    ),
    Question(
        name="shut-out",
        # Translators: the learner has a checker on the bar.
        teaching=say("You are on the bar, and Red holds points 19 and 20."),
        request=say("You roll 6-5. What happens?"),
        setup=_board((6, 5), _ONE_HIT, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}),
        answers=(
            Answer(
                # Translators: a button, in answer to "What happens?": my other checkers move.
                say("Others move"),
                say("No other checker may move while you have one on the bar."),
            ),
            Answer(
                # Translators: a button, in answer to "What happens?".
                say("I roll again"),
                say("Nobody rolls again in backgammon, however bad the roll."),
            ),
            Answer(
                # Translators: a button, in answer to "What happens?".
                say("I miss my turn"),
                say("Both ways in are blocked. The more points Red holds there, the more a hit costs you."),
                is_right=True,
            ),
        ),
    ),
)

_NEARLY_HOME = {8: 1, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 1}
_BEARING_OFF = (
    Task(
        name="bearing-off",
        notes=(
            Note(
                lines(
                    say(
                        "Points 1 to 6, in the yellow frame, are your **home board**. Red's is opposite, on points 19 "
                        "to 24."
                    ),
                    say(
                        "Once all your checkers are home, you may start taking them off the board. That is **bearing "
                        "off**."
                    ),
                ),
                _board(None, _NEARLY_HOME, _HOME),
                BoardPart.HOME,
            ),
        ),
        teaching=say("A die bears a checker off from the point with its number: 4/off uses a 4."),
        request=say("Get home, then bear a checker off."),
        setup=_board((4, 2), _NEARLY_HOME, _HOME),
        goal=lambda after: after.mine[OFF],
        hint=say("Nothing came off. Use one die to bring the checker on 8 home, and the other to bear off."),
        # Translators: one checker is borne off, and 14 remain.
        praise=say("One off, 14 to go."),
    ),
    Task(
        name="bearing-off-high",
        teaching=say(
            "If the die's point is empty, you must move a checker from a higher point. If you have none higher, the "
            "die bears off your highest checker."
        ),
        request=say("Play the 6 and the 2."),
        setup=_board((6, 2), {4: 2, 3: 1, 1: 1}, {4: 2, 3: 2}),
        praise=say(
            "The 6 took a checker off from point 4. The 2 had to move one, since point 2 was empty when you rolled."
        ),
    ),
)

_DICE = (
    Task(
        name="doubles",
        teaching=say(
            "When both dice show the same number, you have rolled **doubles**, and you play that number four times."
        ),
        request=say("Play four 3s, with any checkers."),
        setup=_board((3, 3)),
        praise=say("That was 12 pips and not 6, so doubles can turn a race around."),
    ),
    Task(
        name="both-dice",
        teaching=say("You must play both dice if there is any way to, even one that you dislike."),
        request=say("Find the only legal play."),
        setup=_board((6, 1), {24: 1, 6: 5, 5: 5, 4: 4}, {7: 2, 6: 5, 5: 4, 4: 4}),
        praise=say("After any other move with the 1, you could not have used the 6."),
    ),
    Task(
        name="larger-die",
        teaching=say("If you can play either die but not both, you must play the larger."),
        request=say("Move your checker on point 24."),
        setup=_board((6, 3), {24: 1, 3: 4, 2: 5, 1: 5}, {10: 2, 6: 5, 5: 4, 3: 4}),
        # Translators: the 3 is a die, and "I" is the bot.
        praise=say("The 3 is lost, since point 15 is blocked. In a real game I offer only legal moves."),
    ),
)

_GAMMONS = (
    Question(
        name="gammon",
        notes=(
            Note(
                lines(
                    say(
                        "A **match** is one game or several, played until someone reaches a score. This one is to 7, "
                        "as the yellow frame shows."
                    ),
                    # Translators: this tells the two meanings of "point" apart. If your language has two words,
                    # say only what the score is counted in.
                    say(
                        'The score is counted in points too, and these are not the triangles. To "win 2 points" is to '
                        'add 2 to your score. "Point 2" and "the 2-point" are a place on the board.'
                    ),
                ),
                _board(None, length=_MATCH_LENGTH),
                BoardPart.SCORE,
            ),
        ),
        # Translators: these points are the score. Here a backgammon is the triple win, and not the game's name.
        teaching=say(
            "A win scores 1 point. It is a **gammon**, and scores 2, if the loser has borne nothing off. It is a "
            "**backgammon**, and scores 3, if the loser also has a checker on the bar or in the winner's home board."
        ),
        request=say("You bear off your last checker. What do you win?"),
        setup=_board((2, 1), {1: 1}, {9: 2, 6: 5, 5: 4, 4: 4}, _MATCH_LENGTH),
        answers=(
            # Translators: points of the score.
            Answer(
                plural("{count} point", "{count} points", 1),
                say("Count Red's checkers: all 15 are still on the board."),
            ),
            Answer(
                plural("{count} point", "{count} points", 2), say("Red has none off, so it is a gammon."), is_right=True
            ),
            Answer(
                plural("{count} point", "{count} points", 3),
                say("That needs a red checker on the bar, or in your home board. There is none."),
            ),
        ),
    ),
    Task(
        name="saving-the-gammon",
        teaching=say("This time Red will finish next turn, and you have nothing off."),
        request=say("Avoid losing a gammon."),
        setup=_board((6, 1), {7: 1, 6: 4, 5: 4, 4: 4, 3: 2}, {1: 2}, _MATCH_LENGTH),
        goal=lambda after: after.mine[OFF],
        hint=say(
            "You still have nothing off, so Red would score 2. Get home with one die, and bear off with the other."
        ),
        praise=say("Red will score 1, and not 2."),
    ),
)

_LAST_ROLL = _board(None, {3: 1, 2: 1}, {1: 2}, _MATCH_LENGTH)
_THE_CUBE = (
    Question(
        name="doubling",
        notes=(
            Note(
                lines(
                    say(
                        "The block in the yellow frame is the **cube**. What a game scores is multiplied by its "
                        "number, which starts at 1."
                    ),
                    # Translators: the last sentence tells "double" from "doubles". Leave it out if your words are
                    # not alike.
                    say(
                        "Before you roll, you may **double**: offer to play on with that number twice as high. This "
                        "has nothing to do with rolling doubles, such as 3-3."
                    ),
                ),
                _board(None, length=_MATCH_LENGTH),
                BoardPart.CUBE,
            ),
            Note(
                lines(
                    say("Here Red has doubled, and you must choose."),
                    say("You may **pass**: the game ends, and Red scores 1."),
                    say(
                        "Or you may **take**: the game goes on, and is worth 2. You then own the cube, so only you "
                        "may double next."
                    ),
                ),
                _doubled(_START, _START),
            ),
            Note(
                lines(
                    say(
                        "To decide, count rolls. Each die has 6 faces, so two dice can fall in 6 × 6 = **36** ways. "
                        "2-1 counts twice, since either die can be the 2, and 1-1 counts once."
                    ),
                    say(
                        "Here, every roll bears off both your checkers unless it has a 1 in it. That leaves 25 of the "
                        "36."
                    ),
                ),
                _LAST_ROLL,
            ),
        ),
        teaching=say("25 of your 36 rolls win at once. After the other 11, Red wins."),
        # Translators: to double is to offer the cube.
        request=say("Do you double, or just roll?"),
        setup=_LAST_ROLL,
        answers=(
            Answer(say("Roll"), say("You win more often than not, and there will be no later chance to double.")),
            Answer(
                say("Double"), say("Double when you are well ahead, and waiting could make it too late."), is_right=True
            ),
        ),
    ),
    Question(
        name="taking",
        teaching=say("Red doubles. 19 of Red's 36 rolls win at once. After the other 17, you win."),
        request=say("Do you take, or pass?"),
        setup=_doubled({5: 1, 2: 1}),
        answers=(
            Answer(
                say("Take"), say("Take if you win one game in four, or more. Here you win nearly half."), is_right=True
            ),
            Answer(
                say("Pass"),
                # Translators: these points are the score. "4 down" is a net loss of 4.
                say("In 36 such games, passing loses 36 points. Taking loses 19 × 2 and wins 17 × 2: only 4 down."),
            ),
        ),
    ),
    Question(
        name="passing",
        teaching=say("Red doubles again. This time 34 of Red's 36 rolls win at once."),
        request=say("Do you take, or pass?"),
        setup=_doubled({3: 1, 1: 1}),
        answers=(
            Answer(
                say("Take"),
                # Translators: these points are the score. "64 down" is a net loss of 64.
                say("In 36 such games, taking loses 34 × 2 points and wins 2 × 2: 64 down. Passing loses only 36."),
            ),
            Answer(say("Pass"), say("Two wins in 36 is far short of one in four, so let Red score 1."), is_right=True),
        ),
    ),
)

_OPENINGS = (
    Task(
        name="opening-3-1",
        teaching=say(
            "Every game starts like this, so the good first plays are known. If a roll can make a point in or next "
            "to your home board, it usually should."
        ),
        request=say("Find the best play for 3-1."),
        setup=_board((3, 1)),
        plays=["8/5 6/5"],
        hint=say("That makes no new point. Look for two checkers that can land together on the 5-point."),
        praise=say("The 5-point is the best that you can make. You have met 6-1 too, which makes the 7-point."),
    ),
    Task(
        name="opening-4-2",
        request=say("Find the best play for 4-2."),
        setup=_board((4, 2)),
        plays=["8/4 6/4"],
        hint=say(
            "That makes no new point. Your checkers on 8 and 6 are two apart, like the dice, so they can land together."
        ),
        praise=say("In the same way, 5-3 makes the 3-point."),
    ),
    Task(
        name="opening-6-5",
        teaching=say(
            "6-5 makes no new point. But your two checkers on 24 have the longest way to go, and this roll can take "
            "one of them to a point that you hold."
        ),
        request=say("Play 6-5 that way."),
        setup=_board((6, 5)),
        plays=["24/13"],
        hint=say(
            "That is legal, but no checker went from 24 to a point that you hold. Use both dice on the same checker."
        ),
        praise=say(
            "That checker is safe. The one left on 24 is a blot, but a hit there would set it back only one pip."
        ),
    ),
    Task(
        name="opening-5-2",
        teaching=say(
            "Most other rolls do two jobs: they bring a checker round from 13, to help make a point next turn, and "
            "move one of the two on 24."
        ),
        request=say("Play 5-2 that way."),
        setup=_board((5, 2)),
        plays=["24/22 13/8"],
        hint=say("That is legal, but it is not the usual way. Use the 5 from 13, and the 2 from 24."),
        praise=say(
            "This early, Red holds few points, so it is easy to enter after a hit. A blot or two is a small risk."
        ),
    ),
)

LESSONS = (
    Lesson(
        # Translators: the eight lessons' titles are buttons too, two to a row: at most 16
        # characters.
        say("Moving"),
        _MOVING,
    ),
    Lesson(say("Hitting"), _HITTING),
    Lesson(say("The bar"), _THE_BAR),
    Lesson(say("Bearing off"), _BEARING_OFF),
    Lesson(say("Dice rules"), _DICE),
    Lesson(say("Gammons"), _GAMMONS),
    Lesson(say("The cube"), _THE_CUBE, shows_cube=True),
    Lesson(say("Opening plays"), _OPENINGS),
)
COURSE = tuple((lesson, exercise) for lesson in LESSONS for exercise in lesson.exercises)
EXERCISES = tuple(exercise for _, exercise in COURSE)
