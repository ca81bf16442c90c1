"""Seeded random play, for property tests."""

import random
from functools import partial

from engine import legal_plays
from engine.actions import (
    AcceptResignation,
    Double,
    Move,
    OfferResignation,
    Pass,
    RefuseResignation,
    Roll,
    Take,
    Win,
)
from engine.color import Color
from engine.dice import roll
from engine.match import Match, Phase
from engine.rules import apply, automatic_action


def random_decision(match, dice, rng):
    who = match.to_act
    if match.offer and rng.random() < 0.7:
        return rng.choice([AcceptResignation, RefuseResignation])(match.offer.by.opponent)
    if match.phase is Phase.DOUBLED:
        return Take(who) if rng.random() < 0.7 else Pass(who)
    if match.has_begun and not match.has_offered and rng.random() < 0.004:
        return OfferResignation(rng.choice(list(Color)), rng.choice(list(Win)))
    if match.phase is Phase.ROLL:
        return Double(who) if rng.random() < 0.03 else Roll(who, dice(match.rolls + 1))
    return Move(who, match.dice, rng.choice(legal_plays(match.position, match.dice)).steps)


def random_match(seed, length):
    """Every action of a whole match, each with the state that it led to."""
    rng = random.Random(seed)
    dice = partial(roll, seed.to_bytes(32, "big"), 1)
    match, log = Match(length), []
    while not match.is_over:
        action = automatic_action(match, dice) or random_decision(match, dice, rng)
        match = apply(match, action)
        log.append((action, match))
        assert len(log) < 20_000, "the match does not end"
    return log


def random_turns(seed, matches=3):
    """Positions with their rolls, as they arise in play."""
    for number in range(matches):
        for _, match in random_match(seed + number, 1):
            if match.dice:
                yield match.position, match.dice
