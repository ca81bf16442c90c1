"""Writing plays in standard notation."""

from collections import Counter
from collections.abc import Iterable

from engine.position import BAR, OFF
from engine.steps import Step, point_name


def write_steps(steps: Iterable[Step], *, for_opponent: bool = False) -> str:
    """Steps as players write them: `24/13`, `bar/22*/16`, `8/5*(2)`. The opponent calls the 24-point the 1-point."""
    journeys: list[list[Step]] = []
    for step in sorted(steps, key=lambda step: (-step.source, -step.target, not step.hits)):
        earlier = next((each for each in reversed(journeys) if each[-1].target == step.source), None)
        if earlier:
            earlier.append(step)
        else:
            journeys.append([step])
    routes = [_route(journey, for_opponent) for journey in journeys]
    hits_last = {route for route, journey in zip(routes, journeys, strict=True) if journey[-1].hits}
    return " ".join(
        route + ("*" if route in hits_last else "") + (f"({count})" if count > 1 else "")
        for route, count in Counter(routes).items()
    )


def _route(journey: list[Step], for_opponent: bool) -> str:
    """A stop on the way is written only if it hits."""

    def name(point: int) -> str:
        return point_name(BAR - point if for_opponent and OFF < point < BAR else point)

    stops = [f"{name(step.target)}*" for step in journey[:-1] if step.hits]
    return "/".join([name(journey[0].source), *stops, name(journey[-1].target)])
