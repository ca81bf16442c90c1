"""Runs benchmarks: each is a module of this package with a `run(report)` function."""

import argparse
import pkgutil
import platform
from collections.abc import Callable
from importlib import import_module

import benchmarks
from benchmarks.report import Report


def main() -> int:
    known = _discover()
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measure, and fail if a target is missed.")
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"any of: {', '.join(known)} (default: all)")
    names = parser.parse_args().names or list(known)
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark is called {unknown[0]}; choose from {', '.join(known)}")

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    report = Report()
    for name in names:
        print(f"{name}:", flush=True)
        known[name](report)
    print(f"Missed: {'; '.join(report.missed)}." if report.missed else "Every target was met.")
    return 1 if report.missed else 0


def _discover() -> dict[str, Callable[[Report], None]]:
    names = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if not each.name.startswith("_")]
    modules = {name: import_module(f"benchmarks.{name}") for name in names}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


if __name__ == "__main__":
    raise SystemExit(main())
