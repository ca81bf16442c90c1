"""The one thing that pyproject.toml cannot say: the evaluator's Linux wheels need glibc, and no marker tests for it.

Asked for it on Alpine, pip would try to compile it, and fail the whole install for want of a compiler.
"""

import platform
import sys
import tomllib
from pathlib import Path

from setuptools import setup

needs = tomllib.loads(Path(__file__).with_name("pyproject.toml").read_text(encoding="utf-8"))["tool"]["backgammon"]
lacks_glibc = sys.platform == "linux" and platform.libc_ver()[0] != "glibc"
setup(install_requires=needs["dependencies"] + ([] if lacks_glibc else [needs["evaluator"]]))
