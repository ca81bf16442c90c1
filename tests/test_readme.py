import doctest
from pathlib import Path


def test_the_readme_example_runs():
    result = doctest.testfile(str(Path(__file__).parents[1] / "README.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
