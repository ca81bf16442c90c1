"""How the weaker levels go wrong: they weigh the same few options as a good player, less accurately."""

from dataclasses import dataclass, replace
from random import Random

from bot.coach.advice import CubeAdvice, RankedPlay
from bot.model.levels import Level
from engine.plays import Play
from engine.position import OFF


@dataclass(frozen=True, slots=True)
class Misjudgement:
    play_error: float
    """The standard deviation, in equity, of the level's opinion of a play."""
    plays_seen: int
    worst_play: float
    """A play that loses more than this at a glance is never chosen."""
    cube_error: float
    """The standard deviation of its opinion of a double and take."""

    def choose(self, ranked: list[RankedPlay], chance: Random) -> Play:
        seen = [each for each in ranked[: self.plays_seen] if each.loss <= self.worst_play]
        best = ranked[0].play.result
        if not best.has_contact:
            # Race plays differ so little that the error would drown them, and even a beginner takes checkers off.
            seen = [each for each in seen[:3] if each.play.result.mine[OFF] >= best.mine[OFF]]
        return min(seen, key=lambda each: each.loss + chance.gauss(0, self.play_error)).play

    def misread(self, advice: CubeAdvice, chance: Random) -> CubeAdvice:
        """The advice for a position that is somewhat better or worse than the real one."""
        error = self.cube_error * min(max(chance.gauss(0, 1), -2), 2)
        # Optimism makes a double early; it does not invent a gammon to play on for.
        no_double = min(advice.no_double + error / 2, max(advice.no_double, advice.double_pass))
        return replace(advice, no_double=no_double, double_take=advice.double_take + error)


MISJUDGEMENTS = {
    Level.BEGINNER: Misjudgement(play_error=0.16, plays_seen=8, worst_play=0.4, cube_error=0.45),
    Level.CASUAL: Misjudgement(play_error=0.095, plays_seen=6, worst_play=0.3, cube_error=0.35),
    Level.INTERMEDIATE: Misjudgement(play_error=0.053, plays_seen=5, worst_play=0.2, cube_error=0.25),
    Level.EXPERT: Misjudgement(play_error=0.014, plays_seen=4, worst_play=0.08, cube_error=0.12),
}
