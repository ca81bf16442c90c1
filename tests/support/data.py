"""Test data: the project's own, and the larger sets that stay outside it."""

import gzip
import json
import os
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"


def outside(name):
    """A file from the folder that BACKGAMMON_TEST_DATA names, or a skip."""
    folder = os.environ.get("BACKGAMMON_TEST_DATA")
    if not folder or not (Path(folder) / name).exists():
        pytest.skip(f"set BACKGAMMON_TEST_DATA to a folder that holds {name}")
    return Path(folder) / name


def json_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
