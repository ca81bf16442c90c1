"""The taps that have made a half-finished play, as the numbers that its buttons carry.

A step is its point times ten, plus its die. A zero begins each tap, and a tap of no steps is Undo. So a button says
both what its picture showed and what it adds. With no zeros, the numbers are simply all the steps.
"""

from collections.abc import Iterable

from engine.draft import Draft
from engine.steps import Step

Tap = tuple[int, ...]
Taps = tuple[Tap, ...]

UNDO: Tap = ()


def tap_of(steps: Iterable[Step]) -> Tap:
    return tuple(step.source * 10 + step.die for step in steps)


def write(taps: Taps) -> list[int]:
    return [code for tap in taps for code in (0, *tap)]


def read(codes: tuple[int, ...]) -> tuple[Taps, Tap | None]:
    """What the picture showed, and what was tapped on it. Negative numbers only keep two menus' ids apart."""
    if codes[:1] != (0,):
        return tuple((code,) for code in codes if code > 0), None
    taps: list[Tap] = []
    for code in codes:
        if code == 0:
            taps.append(())
        elif code > 0:
            taps[-1] += (code,)
    return tuple(taps[:-1]), taps[-1]


def followed_by(taps: Taps, tap: Tap | None) -> Taps:
    if tap is None:
        return taps
    return taps[:-1] if tap == UNDO else (*taps, tap)


def steps_of(taps: Taps) -> list[tuple[int, int]]:
    """Each one's point and die."""
    return [divmod(code, 10) for tap in taps for code in tap]


def replay(draft: Draft, taps: Taps) -> Draft:
    """Checked step by step."""
    for source, die in steps_of(taps):
        draft = draft.after(source, die)
    return draft


def pictured(draft: Draft, taps: Taps) -> Draft:
    """What a board shows after those taps: their steps, and the rest of the play if that is forced."""
    return replay(draft, taps).filled_in()
