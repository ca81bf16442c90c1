import re

import pytest
from PIL import Image

from harness.process import backgammon, refusal


@pytest.mark.slow
async def test_autoplay_prints_a_whole_match_and_saves_its_boards(tmp_path):
    async with backgammon("demo", "--autoplay", "new/boards", folder=tmp_path) as demo:
        assert await demo.exit_status(patience_seconds=600) == 0, demo.output

    assert re.search(r"challenged.*wins the match.*Leaderboard.*Player \d.*Player \d", demo.output, re.DOTALL)
    assert not re.search("WARNING|ERROR|Traceback", demo.output), demo.output
    boards = list((tmp_path / "new/boards").iterdir())
    assert len(boards) > 10
    assert f"Saved {len(boards)} boards" in demo.output
    for path in boards:
        with Image.open(path) as board:
            assert board.format == "PNG"
    assert [path.name for path in tmp_path.iterdir()] == ["new"]


async def test_an_unusable_folder_gets_one_line(tmp_path):
    (tmp_path / "taken").touch()
    async with backgammon("demo", "--autoplay", "taken", folder=tmp_path) as demo:
        assert "taken" in await refusal(demo)
