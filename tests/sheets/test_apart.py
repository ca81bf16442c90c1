import asyncio
import subprocess
import sys
import time
from functools import partial

import pytest

from bot.sheets import process
from bot.sheets.apart import read_apart
from bot.sheets.errors import ColumnUnknown, JobFailed, UnreadableSheet
from bot.sheets.limits import MAX_MEMORY_BYTES
from bot.sheets.values import Choices, Column
from tests.sheets.files import TODAY, below_headings, sheet_of

FILE = below_headings(*["2024-11-02,Ann,Bob,7,7-3", "2024-11-02,Ann,Ann"] * 250).encode()


async def test_another_process_reads_the_same():
    assert await read_apart(FILE, Choices(), TODAY) == sheet_of(FILE)


async def test_a_question_comes_back_with_its_facts():
    with pytest.raises(ColumnUnknown) as asked:
        await read_apart(FILE.replace(b"Loser", b"Other"), Choices(), TODAY)
    assert (asked.value.column, asked.value.candidates[0]) == (Column.LOSER, (2, "Other", "Bob"))


@pytest.mark.parametrize(
    ("code", "seconds", "words"), [("import time; time.sleep(600)", 0.05, "too long"), ("1/0", 60, "could not be read")]
)
async def test_a_process_that_hangs_or_fails_gives_a_refusal(monkeypatch, code, seconds, words):
    monkeypatch.setattr(process, "_WORKER", (sys.executable, "-c", code))
    monkeypatch.setattr(process, "MAX_SECONDS", seconds)
    with pytest.raises(UnreadableSheet, match=words):
        await read_apart(FILE, Choices(), TODAY)


async def test_a_cancelled_job_makes_way_for_the_next():
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(process.run_apart(partial(time.sleep, 600)), 0.05)
    assert await asyncio.wait_for(process.run_apart(partial(abs, -1)), 60) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_job_cannot_take_all_the_memory(caplog):
    with pytest.raises(JobFailed):
        await process.run_apart(partial(bytes, MAX_MEMORY_BYTES))
    assert "MemoryError" in caplog.text


def test_a_script_needs_no_main_guard_and_loads_no_spreadsheet_library(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import asyncio, datetime, sys\n"
        "from bot.sheets import apart, values, workbook\n"
        f"sheet = asyncio.run(apart.read_apart({FILE!r}, values.Choices(), datetime.date.today()))\n"
        "print(len(sheet.rows), {'openpyxl', 'xlsxwriter'} & set(sys.modules))\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True) == "250 set()\n"
