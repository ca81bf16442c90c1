"""Every public value and error can be copied, and can cross to another process."""

import copy
import inspect
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import pytest

import engine
from bot.settings import Settings, SettingsError
from bot.store.shards import Shards
from engine import Position, errors, legal_plays, parse_play
from engine.formats import errors as format_errors
from engine.text import Explained, Text, say

START = Position.from_id("4HPwATDgc/ABMA")
PLAYS = tuple(legal_plays(START, (3, 1)))
VALUES = [
    START,
    PLAYS[0],
    Settings(database=Path("club.db"), token="abc", background_analysis=False, shards=Shards(2, (1,))),
]
ERRORS = {
    SettingsError,
    *(kind for module in (errors, format_errors) for kind in vars(module).values() if inspect.isclass(kind)),
} - {engine.Play, Text}
WHY = say("why")


def unpickled(value, protocol):
    return pickle.loads(pickle.dumps(value, protocol))


every_way = pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, *(partial(unpickled, protocol=each) for each in range(pickle.HIGHEST_PROTOCOL + 1))],
)


def test_every_public_class_is_covered_here():
    public = {each for name in engine.__all__ if inspect.isclass(each := getattr(engine, name))}
    assert public <= ERRORS | set(map(type, VALUES))


@every_way
def test_a_value_survives(duplicate):
    for value in VALUES:
        twin = duplicate(value)
        assert (twin, hash(twin), str(twin)) == (value, hash(value), str(value))


@every_way
def test_an_error_survives_with_its_message_plays_and_notes(duplicate):
    for kind in ERRORS:
        error = kind(WHY, PLAYS) if "__init__" in vars(kind) else kind(WHY if issubclass(kind, Explained) else "why")
        error.add_note("in game 2")
        twin = duplicate(error)
        assert (type(twin), twin.args, str(twin), vars(twin)) == (kind, ("why",), "why", vars(error))


@every_way
@pytest.mark.parametrize("args", [(), (5,), ("why", 5)])
def test_an_error_that_a_program_raises_keeps_its_arguments_as_given(duplicate, args):
    for kind in (engine.InvalidPosition, engine.PlayError, engine.IllegalPlay, engine.UnreadablePlay):
        assert kind(*args).args == duplicate(kind(*args)).args == args


def test_a_process_pool_gives_each_refusal_back_and_carries_on():
    blots = Position.of({13: 2}, {15: 1, 13: 1})
    refusals = {
        errors.UnreadablePlay: (START, (3, 1), "nonsense"),
        errors.IllegalPlay: (START, (3, 1), "24/18"),
        errors.IncompletePlay: (START, (3, 1), "8/5"),
        errors.AmbiguousPlay: (blots, (3, 1), "13/9"),
    }
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for kind, arguments in refusals.items():
            with pytest.raises(kind) as here:
                parse_play(*arguments)
            there = pool.submit(parse_play, *arguments).exception()
            assert (type(there), str(there), vars(there)) == (kind, str(here.value), vars(here.value))
        assert type(pool.submit(Position.from_id, "?").exception()) is errors.InvalidPosition
        assert pool.submit(legal_plays, START, (3, 1)).result() == list(PLAYS)
