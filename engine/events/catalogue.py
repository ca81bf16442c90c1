"""Every format, by its name."""

from engine.events.format import Format
from engine.events.knockout import Knockout
from engine.events.league import League
from engine.events.round_robin import RoundRobin
from engine.events.swiss import Swiss

FORMATS: dict[str, type[Format]] = {each.name: each for each in (Knockout, RoundRobin, Swiss, League)}
