"""Which Python `scripts/setup` picks, and where the evaluator is asked for. Nothing is installed."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
# Answers `-c` as that version would, and makes a .venv of itself.
FAKE_PYTHON = """#!/bin/sh
case "$1 $2" in
    -c*) exec "{real}" -c "import sys, sysconfig; sysconfig.get_config_vars(); sys.version_info = (3, {minor}, 0)
$2" ;;
    "-m venv") {has_venv} && mkdir -p .venv/bin && cp "$0" .venv/bin/python ;;
    "-m pip") [ "$3" = --version ] || echo {minor} >installed-with ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    for name in ("scripts", "the tools"):
        (tmp_path / name).mkdir()
    for name in ("scripts/setup", "pyproject.toml", "setup.py", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    for tool in ("cat", "cksum", "cp", "dirname", "mkdir", "rm", "tee"):
        (tmp_path / "the tools" / tool).symlink_to(shutil.which(tool))
    return tmp_path


def fake_python(path, minor, has_venv="true"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(FAKE_PYTHON.format(real=sys.executable, minor=minor, has_venv=has_venv))
    path.chmod(0o755)
    return path


def set_up(checkout, **environment):
    """The minor version that the project was installed with, or the complaint."""
    environment["PATH"] = str(checkout / "the tools")
    done = subprocess.run([checkout / "scripts/setup"], env=environment, capture_output=True, text=True)
    return done.stderr if done.returncode else int((checkout / "installed-with").read_text())


@pytest.mark.parametrize(
    ("pythons", "picked"),
    [
        ({"python3": 11, "python3.14": 14}, 11),
        ({"python3": 15, "python3.14": 14}, 14),
        ({"python3": 10, "python3.12": 12}, 12),
    ],
)
def test_setup_picks_a_python_that_has_wheels(checkout, pythons, picked):
    for name, minor in pythons.items():
        fake_python(checkout / "the tools" / name, minor)
    assert set_up(checkout) == picked


def test_setup_gives_the_range_when_no_python_is_in_it(checkout):
    too_new = fake_python(checkout / "the tools/python3", 15)
    assert "3.11 to 3.14 is needed" in set_up(checkout)
    assert f"3.11 to 3.14, and {too_new} is not" in set_up(checkout, PYTHON=str(too_new))
    assert set_up(checkout, PYTHON=str(fake_python(checkout / "some where/python", 13))) == 13


def test_setup_passes_over_a_python_without_venv_and_replaces_a_venv_that_is_too_new(checkout):
    fake_python(checkout / ".venv/bin/python", 15)
    fake_python(checkout / "the tools/python3", 12, has_venv="false")
    assert "python3-venv" in set_up(checkout)
    fake_python(checkout / "the tools/python3.11", 11)
    assert set_up(checkout) == 11


@pytest.mark.parametrize(
    ("system", "machine", "libc", "python", "has_wheel"),
    [
        ("linux", "x86_64", "glibc", "3.14", True),
        ("darwin", "arm64", "", "3.11", True),
        ("win32", "AMD64", "", "3.11", True),
        ("linux", "x86_64", "glibc", "3.15", False),
        ("linux", "aarch64", "glibc", "3.11", False),
        ("linux", "x86_64", "", "3.11", False),
        ("linux", "x86_64", "musl", "3.14", False),
    ],
)
def test_the_evaluator_is_asked_for_only_where_it_has_a_wheel(monkeypatch, system, machine, libc, python, has_wheel):
    declared = {}
    with monkeypatch.context() as there:
        there.setitem(sys.modules, "setuptools", SimpleNamespace(setup=declared.update))
        there.setattr("platform.libc_ver", lambda: (libc, ""))
        there.setattr(sys, "platform", system)
        runpy.run_path(str(ROOT / "setup.py"))
    markers = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    requirements = map(Requirement, declared["install_requires"])
    names = {each.name for each in requirements if not each.marker or each.marker.evaluate(markers)}
    assert ("discord.py" in names, "bgsage" in names) == (True, has_wheel)
