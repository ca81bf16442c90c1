import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_rules_need_only_the_standard_library():
    modules = ["engine", *(f"engine.{path.stem}" for path in (ROOT / "engine").glob("[a-z]*.py"))]
    # -S leaves every installed package out of reach, and -E the caller's PYTHONPATH.
    subprocess.run([sys.executable, "-S", "-E", "-c", f"import {', '.join(modules)}"], cwd=ROOT, check=True)
