"""Every phrase that a reason can hold, checked on a board and with rules that share no code with it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import groupby, product


@dataclass(frozen=True)
class Board:
    """One number a checker, all in the mover's numbering. The mover's bar is 25, and the opponent's 0."""

    mine: tuple
    theirs: tuple

    @classmethod
    def of(cls, position):
        mine, theirs = (
            [point for point in range(1, 26) for _ in range(side[point])] for side in (position.mine, position.theirs)
        )
        return cls(tuple(mine), tuple(sorted(25 - point for point in theirs)))

    def turned(self):
        return Board(*(tuple(sorted(25 - point for point in side)) for side in (self.theirs, self.mine)))

    def on(self, point):
        return self.mine.count(point)

    def within(self, low, high):
        return sum(low <= point <= high for point in self.mine)

    @property
    def lead(self):
        return sum(25 - point for point in self.theirs) - sum(self.mine)

    @property
    def in_contact(self):
        return any(theirs < mine for mine in self.mine for theirs in self.theirs)

    @property
    def blots(self):
        return [p for p in self.mine if p < 25 and self.on(p) == 1 and any(theirs < p for theirs in self.theirs)]

    @property
    def spares(self):
        return [p for p, count in Counter(self.mine).items() for _ in range(1 if count == 1 else count - 2)]

    def steps(self, die):
        for point in {25} & set(self.mine) or set(self.mine):
            rest, target = list(self.mine), point - die
            rest.remove(point)
            if target > 0 and self.theirs.count(target) < 2:
                theirs = sorted(0 if each == target else each for each in self.theirs)
                yield Board(tuple(sorted([*rest, target])), tuple(theirs))
            elif target <= 0 and max(self.mine) <= 6 and (target == 0 or point == max(self.mine)):
                yield Board(tuple(rest), self.theirs)


@cache
def results(board, high, low):
    """The most dice are played, and of one die the higher."""
    found = {}
    for dice in [[high] * 4] if high == low else [[high, low], [low, high]]:
        boards, spent = {board}, []
        for die in dice:
            if not (after := {step for each in boards for step in each.steps(die)}):
                break
            boards, spent = after, [*spent, die]
        found.setdefault((len(spent), sum(spent)), set()).update(boards)
    return found[max(found)]


def rolls(board, test, quantifier=any):
    return sum(quantifier(map(test, results(board, max(dice), min(dice)))) for dice in product(range(1, 7), repeat=2))


@cache
def shots(board, low=1, high=24):
    targets = [25 - point for point in board.blots if low <= point <= high]
    return rolls(board.turned(), lambda after: any(point not in after.theirs for point in targets)) if targets else 0


def longest_row(board):
    made = [board.on(point) > 1 and point > min(board.theirs) for point in range(1, 25)]
    return max((len(list(row)) for is_made, row in groupby(made) if is_made), default=0)


def rolls_to_add(board, wanted):
    kept = [point for point in range(1, 9) if board.on(point) > 1]
    return rolls(board, lambda after: any(after.on(p) > 1 for p in wanted) and all(after.on(p) > 1 for p in kept))


def hit(before, after):
    return [point for point in before.theirs if point and point not in after.theirs]


def uses(board, die, points):
    """Whether an opposing checker stands `die` away from each of `points`."""
    return all(point - die in board.theirs for point in points)


def duplicates(board, die, text):
    hits, _, cover = text.partition("to cover")
    return (
        ("to enter" in text) + len(numbers(text)) == 2
        and uses(board, die, numbers(text))
        and set(numbers(hits)) <= set(board.blots)
        and all(board.theirs.count(point) == 1 for point in numbers(cover))
        and ("to enter" not in text or (0 in board.theirs and board.on(die) < 2))
    )


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


# "it leaves 2 shots instead of 11": the count, from the board before, the board after and the points named.
COUNTS = {
    "hits # checkers": lambda was, b, _: len(hit(was, b)),
    "sets the opponent back # pips": lambda was, b, _: sum(was.theirs) - sum(b.theirs),
    "keeps the opponent on the bar with # rolls": lambda _, b, __: rolls(b.turned(), lambda after: 25 in after.mine),
    "has # checkers in the attack zone": lambda _, b, __: b.within(1, 11),
    "aims # direct numbers at the blot on @": lambda _, b, at: (
        sum(at[0] + die in b.mine for die in range(1, 7)) if b.theirs.count(at[0]) == 1 else -1
    ),
    "covers the outfield from # points": lambda _, b, __: len(set(b.mine) & set(range(7, 19))),
    "leaves # shots": lambda _, b, __: shots(b),
    "leaves # shots outside the opponent's board": lambda _, b, __: shots(b, high=18),
    "leaves # shots inside the opponent's board": lambda _, b, __: shots(b, low=19),
    "leaves # blots": lambda _, b, __: len(b.blots),
    "leaves # blots in its home board": lambda _, b, __: sum(b.on(point) == 1 for point in range(1, 7)),
    "leaves # rolls that would force a blot next turn": lambda _, b, __: rolls(b, lambda after: after.blots, all),
    "blocks with # points in a row": lambda _, b, __: longest_row(b),
    "has # builders (?:for|to cover) @": lambda _, b, at: len({p for p in b.spares if 0 < p - at[0] <= 6}),
    "can make @ next turn with # rolls": lambda _, b, at: rolls_to_add(b, at),
    "leaves # checkers stacked on @": lambda _, b, at: b.on(at[0]),
    "spreads its spares over # points on its own side": lambda _, b, __: len({p for p in b.spares if 3 <= p <= 12}),
    "has # spare pips in the outfield to wait with": lambda _, b, __: sum(p - 6 for p in b.spares if 6 < p < 19),
    "leaves # checkers back": lambda _, b, __: b.within(18, 25),
    "leaves its last checker # pips from the next": lambda _, b, __: b.mine[-1] - b.mine[-2],
    "bears off # checkers": lambda was, b, _: len(was.mine) - len(b.mine),
    "finishes next turn with # rolls": lambda _, b, __: rolls(b, lambda after: not after.mine),
    "gets a checker off next turn with # rolls": lambda _, b, __: rolls(b, lambda after: len(after.mine) < 15),
    "needs # crossovers to get home": lambda _, b, __: sum(b.within(edge, 25) for edge in (7, 13, 19, 25)),
    "needs # pips to get home": lambda _, b, __: sum(p - 6 for p in b.mine if p > 6),
    "needs # pips to leave the opponent's board": lambda _, b, __: sum(p - 18 for p in b.mine if p > 18),
    "leaves # checkers wasted on @": lambda _, b, at: b.within(*at),
}

# What is true of each point named: from the board before, after the play that has the merit, and after the other.
POINTS = {
    ("hits on @", "does not hit on @"): lambda was, b, o, p: p in hit(was, b) and not hit(was, o),
    ("(?:makes|anchors on) @", "does not (?:make|anchor on) @"): lambda was, b, o, p: (
        b.on(p) > 1 >= max(was.on(p), o.on(p))
    ),
    ("keeps (?:the anchor on )?@", "gives up (?:the anchor on )?@"): lambda was, b, o, p: (
        min(was.on(p), b.on(p)) > 1 >= o.on(p)
    ),
    ("clears @", "still has @ to clear"): lambda was, b, o, p: min(was.on(p), o.on(p)) > 1 and not b.within(p, 25),
    ("slots @", "does not slot @"): lambda was, b, o, p: (was.on(p), b.on(p), o.on(p)) == (0, 1, 0),
    ("keeps @ slotted", "leaves @ empty"): lambda was, b, o, p: (was.on(p), b.on(p), o.on(p)) == (1, 1, 0),
    ("leaves no gap on @", "leaves @ empty"): lambda was, b, o, p: b.on(p) and not o.on(p) and o.within(p, 25),
    ("keeps a spare checker on @", "strips @"): lambda was, b, o, p: p in was.spares and b.on(p) > o.on(p) == 2,
    ("stands at the edge of the prime on @", "is not at the edge of the prime on @"): lambda was, b, o, p: (
        b.on(p) and not o.on(p) and all(b.theirs.count(p - step) > 1 for step in (1, 2, 3))
    ),
    ("stays on @ to try for an anchor", "leaves @"): lambda was, b, o, p: was.on(p) and b.on(p) == 1 and not o.on(p),
    ("(?:splits|comes up) to @ to try for an anchor", "does not come up to @"): lambda was, b, o, p: (
        b.on(p) == 1 and not was.on(p) + o.within(18, p) and b.within(p + 1, 25)
    ),
}

# The same for whole phrases, with the numbers in them.
OTHERS = {
    (r"breaks contact while \d+ pips? ahead", "does not break contact"): lambda was, b, o, n, _: (
        o.in_contact and not b.in_contact and [b.lead] == n
    ),
    (r"keeps contact while \d+ pips? behind", "breaks contact"): lambda was, b, o, n, _: (
        b.in_contact and not o.in_contact and [-b.lead] == n
    ),
    (r"stays back on @ for a shot while \d+ pips? behind", "no longer waits on @ for a shot"): lambda was, b, o, n, _: (
        [b.mine[-1], -b.lead] == n and o.mine[-1] < n[0] and was.on(n[0])
    ),
    (r"gets (a|\d+|the last( \d+)?) back checkers? out( with a pip lead of \d+)?", "leaves .* back .*"): (
        lambda was, b, o, n, text: (
            o.within(18, 25) - b.within(18, 25) == (n[0] if "checkers" in text else 1)
            and ("last" in text) == (not b.within(18, 25))
            and ("lead" not in text or n[-1] == b.lead)
        )
    ),
    (r"avoids burying (a checker|\d checkers) on @", "buries .*"): lambda was, b, o, n, text: (
        sum(o.on(p) - max(b.on(p), was.on(p)) for p in numbers(text.partition(" on ")[2]))
        == (n[0] if "checkers" in text else 1)
    ),
    (r"duplicates the opponent's \ds \(.*\)", r"does not duplicate the opponent's \ds"): lambda was, b, o, n, text: (
        duplicates(b, n[0], text.partition("(")[2])
    ),
    (r"wastes \d+ pips? less of the roll", r"wastes \d+ pips? more of the roll"): lambda was, b, o, n, _: (
        [sum(o.mine) - sum(b.mine)] == n
    ),
}
KINDS = {*COUNTS, *POINTS, *OTHERS} - {"leaves # checkers back"}
"""Of gain. The one left out is only ever a cost."""


@cache
def _pattern(template):
    template = re.sub(r"# ((?:direct |spare )?\w+)s", r"(?P<count>\\d+) \1(?P<plural>s?)", template)
    points = r"(?P<points>the \d+-point|point \d+ or \d+|points \d+(?:, \d+)* and \d+)"
    return re.compile("it " + template.replace("@", points))


def recount_numbers(phrase, before, this, other):
    """The template of a phrase with two counts, once they are found right; None for any other phrase."""
    said, _, rival = phrase.partition(" instead of ")
    for template, count in COUNTS.items():
        if rival and (match := _pattern(template).fullmatch(said)):
            points = numbers(match.groupdict().get("points", ""))
            stated = [int(match["count"]), int(rival)]
            assert bool(match["plural"]) == (stated[0] != 1), phrase
            assert stated == [count(before, this, points), count(before, other, points)], phrase
            return template
    return None


def recount(merit, *positions):
    """The kind of `merit`, once both its wordings are found true. A wording that has no check here fails."""
    before, this, other = map(Board.of, positions)
    gain, cost = str(merit.gain), str(merit.cost)
    cost_kind = recount_numbers(cost, before, other, this)
    if kind := recount_numbers(gain, before, this, other):
        assert kind == cost_kind, merit
        return kind
    for wordings, is_true in (POINTS | OTHERS).items():
        if _pattern(wordings[0]).fullmatch(gain) and _pattern(wordings[1]).fullmatch(cost):
            said = numbers(gain)
            assert cost_kind or numbers(cost) == said[: len(numbers(cost))], merit
            if wordings in POINTS:
                assert said and all(is_true(before, this, other, point) for point in said), merit
            else:
                assert is_true(before, this, other, said, gain), merit
            return wordings
    raise AssertionError(f"nothing checks {merit}")
