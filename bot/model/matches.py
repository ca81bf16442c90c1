"""A match as the club keeps it: its state, its log, and how much of it has been shown."""

from dataclasses import dataclass, field, replace
from typing import Self

from bot.model.homes import Home, Place
from bot.model.players import Player
from bot.model.terms import Terms, Venue
from engine.actions import Action, Move
from engine.clock import Clock, Pace
from engine.color import ByColor, Color
from engine.match import Ending, Match
from engine.plays import legal_plays

NEITHER = ByColor(0, 0)


@dataclass(frozen=True, slots=True)
class Pause:
    """The match's channel cannot be posted in, and its clock is held."""

    since: float
    retry_at: float | None = None
    """None if trying again is pointless."""
    failures: int = 0
    is_queued: bool = False
    """Nothing is wrong: it waits for Discord to allow another thread."""


@dataclass(frozen=True, slots=True)
class Start:
    """The message that opened a match, and holds the hash of its seed."""

    message_id: int
    channel_id: int
    """`/resume` can move the match away from it."""

    @property
    def salt(self) -> int:
        """Mixed into the dice. Discord chooses it, once the seed is fixed."""
        return self.message_id


@dataclass(frozen=True, slots=True)
class MatchRecord:
    id: int
    players: ByColor[Player]
    terms: Terms
    origin: Venue
    """Where the match was arranged."""
    seed: bytes = field(repr=False)
    started_at: float
    state: Match
    clock: Clock
    channel_id: int | None
    """Where it is played; None until its thread exists."""
    start: Start | None = None
    """Nothing is rolled before there is one."""
    seq: int = 0
    """How many actions the log holds."""
    finished_at: float | None = None
    posted_seq: int = -1
    """Behind `seq` while a board is owed."""
    board_id: int | None = None
    """The latest message that showed the board."""
    analysed_seq: int = 0
    pause: Pause | None = None
    tournament_id: int | None = None
    owed_since: float | None = None
    """When the oldest board that is owed fell due. It means nothing while none is."""
    is_outdated: bool = False
    """The board on show may be wrong, as about its deadline, and is to be drawn again."""
    ping_at: float | None = None
    """When to ping the awaited player, if their board did not."""
    auto_roll_game: ByColor[int] = NEITHER
    """The game in which each side's dice roll themselves."""
    series: ByColor[int] = NEITHER
    """For a rematch, the matches that each has won so far."""
    last_layout_id: int = 0
    """Its boards up to this one were posted in Discord's newer component system, by an earlier version."""
    break_until: float = 0
    """The end of the last break that its tournament has taken."""
    told_from: int | None = None
    """Where one board tells of several turns: the first action that the one on show tells of."""

    def rolls_itself(self, color: Color, state: Match) -> bool:
        return self.auto_roll_game[color] == state.game > 0

    def away_until(self, color: Color, now: float) -> float | None:
        """When that side's clock runs again, if it is held for them."""
        until = self.players[color].away_until
        return until if until > now and self.terms.waits_for_the_absent else None

    def excused_until(self, color: Color, now: float) -> float | None:
        """When that side's clock runs again, if it waits for their absence or for a tournament's break."""
        until = max(self.away_until(color, now) or now, self.break_until if self.terms.pace.is_slow else now)
        return until if until > now else None

    @property
    def is_reported(self) -> bool:
        """It was played elsewhere, so it has no moves, dice or board."""
        return bool(self.state.outcome and self.state.outcome.ending is Ending.REPORTED)

    @property
    def salt(self) -> int:
        """Of a match that has started."""
        assert self.start
        return self.start.salt

    @property
    def is_owed(self) -> bool:
        return self.posted_seq < self.seq

    @property
    def is_held(self) -> bool:
        """No clock runs while its board is on its way, or cannot be posted."""
        return (self.is_owed or self.pause is not None) and self.place.takes_unprompted_posts

    @property
    def held_since(self) -> float | None:
        moments = (self.is_owed and self.owed_since, self.pause and self.pause.since)
        return min((each for each in moments if each and self.is_held), default=None)

    @property
    def home(self) -> Home:
        return self.origin.home

    @property
    def home_id(self) -> int:
        return self.home.id

    @property
    def place(self) -> Place:
        """The challenger is White."""
        return self.home.place(self.where, self.players.white.languages)

    @property
    def is_timed(self) -> bool:
        """Otherwise its clock is not shown, and only closes it once it has been forgotten."""
        return self.terms.pace is not Pace.NONE and not self.against_computer

    @property
    def reserve_seconds(self) -> float:
        """Of the side that is to act. A slow clock has none for someone who may never turn up."""
        color = self.state.to_act
        is_earned = self.state.has_played(color) or not self.terms.pace.is_slow
        return self.clock.reserve_seconds[color] if is_earned and self.is_timed else 0

    def clock_from(self, moment: float) -> Clock:
        """Running for the side that is to act."""
        clock = self.clock.started(self.terms.pace, self.reserve_seconds, moment)
        return clock if self.is_timed else replace(clock, remind_at=None)

    def nudge_at(self, now: float) -> float | None:
        """On a slow clock, when to ping the player before their reserve begins to go. None once that has passed."""
        pace, deadline = self.terms.pace, self.clock.deadline
        if not (pace.is_slow and deadline and self.reserve_seconds):
            return None
        return moment if (moment := deadline - self.reserve_seconds - pace.notice_seconds) > now else None

    def rescheduled(self, clock: Clock, now: float) -> Self:
        """With another deadline, which its board and its ping are to follow."""
        moved = replace(self, clock=clock, is_outdated=True)
        return replace(moved, ping_at=moved.nudge_at(now) or self.ping_at)

    def with_unheld_clock(self, now: float) -> Self:
        """Where a board has to wait for a tap, the clock does not wait for the board."""
        if self.place.takes_unprompted_posts or self.state.is_over:
            return self
        return replace(self, clock=self.clock_from(now))

    @property
    def where(self) -> int:
        """The channel to look in: the match's own, or while it has none, the one it came from."""
        return self.channel_id or self.origin.channel_id

    @property
    def names(self) -> ByColor[str]:
        return ByColor(self.players.white.name, self.players.red.name)

    @property
    def against_computer(self) -> bool:
        """The computer always plays Red."""
        return self.players.red.level is not None

    @property
    def computer_due(self) -> bool:
        playing = self.against_computer and self.start is not None and not self.state.is_over
        return playing and self.state.awaited is Color.RED

    @property
    def holds_back_its_board(self) -> bool:
        """Where posts are counted, one board tells of a member's turn and of all the computer's replies."""
        return self.computer_due and self.place.posts_an_answer is not None

    def was_on_show(self, seq: int, interaction_id: int) -> bool:
        """Whether the board at `seq` had been posted when the interaction was sent. Discord's ids rise with time."""
        return self.posted_seq >= seq and not (self.board_id and self.board_id > interaction_id)

    def color_of(self, user_id: int) -> Color | None:
        return next((color for color in Color if self.players[color].user_id == user_id), None)


@dataclass(frozen=True, slots=True)
class Meeting:
    """As much of a match as it takes to tell it from others. A move does not change it."""

    match_id: int
    players: tuple[Player, Player]
    """The winner first, if there is one."""
    points: tuple[int, int] | None
    """None unless it has a winner."""

    @classmethod
    def of(cls, record: MatchRecord) -> Self:
        first = record.state.winner or Color.WHITE
        return cls(record.id, (record.players[first], record.players[first.opponent]), record.state.final_points)


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int
    action: Action
    state: Match
    """After the action."""
    is_delegated: bool = False
    """Its player had asked the bot to roll, or to bear off, for them."""

    def had_no_choice(self, before: Self) -> bool:
        """Whether it is a play that was forced, or that its player had left to the bot."""
        state = before.state
        if not (isinstance(self.action, Move) and state.dice):
            return False
        return self.is_delegated or len(legal_plays(state.position, state.dice)) <= 1


@dataclass(frozen=True, slots=True)
class OldBoard:
    """A message that still has buttons, for a decision that is made or is asked for elsewhere."""

    message_id: int
    home_id: int
    channel_id: int
    match_id: int
    seq: int

    @classmethod
    def of(cls, record: MatchRecord, message_id: int, seq: int) -> Self:
        return cls(message_id, record.home_id, record.where, record.id, seq)
