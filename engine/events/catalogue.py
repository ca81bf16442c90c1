"""Every format, by its name."""

from engine.events.format import Format
from engine.events.knockout import Knockout
from engine.events.league import League
from engine.events.round_robin import RoundRobin
from engine.events.swiss import Swiss
from engine.text import Words

FORMATS: dict[str, type[Format]] = {each.name: each for each in (Knockout, RoundRobin, Swiss, League)}


def title_of(given_name: str, format_name: str) -> Words:
    return given_name or FORMATS[format_name].usual_title
