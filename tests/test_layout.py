"""The layout's rules that are not about imports. import-linter states those, in .importlinter."""

from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_folder_of_the_bot_is_crowded():
    sizes = {each.parent: len(list(each.parent.glob("*.py"))) for each in (ROOT / "bot").rglob("__init__.py")}
    assert {folder: size for folder, size in sizes.items() if size > 16} == {}
