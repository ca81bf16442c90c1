"""Small made-up match files."""

from engine.formats.mat import read_match
from tests.support.data import DATA

# Illegal plays stand, so two of them bring a game to its last turn: Left has one checker left, and Right none off.
NEARLY_GAMMON = [
    ("21: 24/0(2) 13/0(4) 13/0 8/0(3) 6/0(4)", "21: 24/13(2)"),
]


def fixture(name):
    return (DATA / "matches" / name).read_text(encoding="utf-8")


def game(*rows, score=(0, 0), number=1):
    """Each row is a (left, right) pair of cells, or a whole line. The first row is the file's fourth line."""
    lines = [row if isinstance(row, str) else f"{n:3}) {row[0]:<27} {row[1]}" for n, row in enumerate(rows, 1)]
    return "\n".join([f" Game {number}", f" Left : {score[0]:<24} Right : {score[1]}", *lines, ""])


def read(*games, length=7, tags=""):
    return read_match(f"{tags} {length} point match\n{''.join(games)}".encode())


def results(match_file):
    return [(each.winner, each.points, each.ending) for each in match_file.transcript.games]


def course(transcript):
    """A transcript without what a file does not keep: the order of dice and of steps."""

    def plain(turn):
        dice, result = turn.dice and sorted(turn.dice), turn.play and turn.play.result
        return turn.by, turn.position, turn.stakes, turn.opening, turn.doubled, turn.taken, turn.beavers, dice, result

    return transcript.length, [
        (each.score, each.winner, each.points, each.ending, [plain(turn) for turn in each.turns])
        for each in transcript.games
    ]


def assert_safe_to_evaluate(transcript):
    for turn in transcript.turns:
        assert turn.position.pips and turn.position.flipped().pips
        assert not turn.dice or set(turn.dice) <= {1, 2, 3, 4, 5, 6}
        assert not turn.opening or (turn.dice[0] != turn.dice[1] and not turn.doubled)
        for cube in (turn.stakes.cube, turn.play_stakes.cube):
            assert cube.value in [2**power for power in range(13)]
            assert (cube.owner is None) == (cube.value == 1)
        assert not turn.stakes.crawford or (not turn.doubled and transcript.length - 1 in turn.stakes.score.both)
        assert not transcript.length or all(1 <= transcript.length - each <= 25 for each in turn.stakes.score.both)
