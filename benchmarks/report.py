"""How a benchmark states its figures, and whether its targets were met."""

from dataclasses import dataclass, field


@dataclass
class Report:
    missed: list[str] = field(default_factory=list)

    def figure(self, name: str, value: float, unit: str = "") -> None:
        print(f"  {name}: {_number(value)} {unit}".rstrip(), flush=True)

    def at_most(self, name: str, value: float, limit: float, unit: str = "") -> None:
        self._target(name, value, unit, f"at most {limit:g}", met=value <= limit)

    def at_least(self, name: str, value: float, limit: float, unit: str = "") -> None:
        self._target(name, value, unit, f"at least {limit:g}", met=value >= limit)

    def _target(self, name: str, value: float, unit: str, target: str, *, met: bool) -> None:
        self.figure(name, value, f"{unit} (target {target}: {'met' if met else 'MISSED'})".lstrip())
        if not met:
            self.missed.append(name)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
