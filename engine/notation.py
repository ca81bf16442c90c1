"""Writing plays in standard notation."""

from collections import Counter
from collections.abc import Iterable

from engine.steps import Step, point_name


def write_steps(steps: Iterable[Step]) -> str:
    """Steps as players write them: `24/13`, `bar/22*/16`, `8/5*(2)`."""
    journeys: list[list[Step]] = []
    for step in sorted(steps, key=lambda step: (-step.source, -step.target, not step.hits)):
        earlier = next((each for each in reversed(journeys) if each[-1].target == step.source), None)
        if earlier:
            earlier.append(step)
        else:
            journeys.append([step])
    routes = [_route(journey) for journey in journeys]
    hits_last = {route for route, journey in zip(routes, journeys, strict=True) if journey[-1].hits}
    return " ".join(
        route + ("*" if route in hits_last else "") + (f"({count})" if count > 1 else "")
        for route, count in Counter(routes).items()
    )


def _route(journey: list[Step]) -> str:
    """A stop on the way is written only if it hits."""
    stops = [f"{step.target}*" for step in journey[:-1] if step.hits]
    return "/".join([point_name(journey[0].source), *stops, point_name(journey[-1].target)])
