"""An organiser's menus for a tournament that has not started. Each shows its present value."""

from bot.chat.messages import routes
from bot.chat.messages.words import count, duration, pace_text, title, when
from bot.chat.transport.post import Button, Menu, Post, Row
from bot.club.tournaments.leagues import USUAL_WEEKS
from bot.club.tournaments.settings import KINDS, OVER_THE_BOARD, PACES, Setting, offered
from bot.model.tournaments import Tournament
from engine.text import say

_WEEK = 7 * 24 * 3600


def post(event: Tournament, now: float, near: int = Setting.FORMAT) -> Post:
    """The page that has the setting `near`. A league's own rules have a second, since a phone has no room for all."""
    every, is_second = offered(event, now), near >= Setting.MEETINGS
    is_second = is_second and Setting.MEETINGS in every
    lines = [
        f"### Settings of {title(event.name)}",
        "A choice takes effect at once, and can be changed until the start.",
    ]
    lines += [f"It starts {when(event.due_at, 'f')}."] * event.starts_itself
    lines += [f"It ends {when(event.ends_at, 'f')}."] if event.ends_at else []
    start = int(event.due_at if event.starts_itself else now)
    menus = [
        Menu(
            _present(setting, present, event),
            {routes.SETTING(event.id, setting.value, each): _label(setting, each, event, start) for each in values},
        )
        for setting, (present, values) in every.items()
        if (setting >= Setting.MEETINGS and Setting.MEETINGS in every) == is_second
    ]
    turn = Button(say("Matches and points…"), routes.SETTINGS_NEAR(event.id, Setting.MEETINGS.value))
    if is_second:
        turn = Button(say("Back to the other settings"), routes.SETTINGS_NEAR(event.id, Setting.FORMAT.value))
    rows: list[Row] = [[each] for each in menus]
    return Post("\n".join(lines), rows=[*rows, [turn] * (is_second or Setting.MEETINGS in every)], is_layout=True)


def _present(setting: Setting, value: int, event: Tournament) -> str:
    if value and setting in (Setting.START, Setting.END):
        return "Starts at the set time" if setting is Setting.START else "Ends at the set time"
    return _label(setting, value, event, 0)


def _label(setting: Setting, value: int, event: Tournament, start: int) -> str:
    """`start` is the set time, or else the present."""
    match setting:
        case Setting.FORMAT:
            kind = KINDS[value]
            return f"Format: {kind.name}, {kind.sizes[0]} to {kind.sizes[-1]} players"
        case Setting.LENGTH:
            return f"Matches to {count(value, 'point')}"
        case Setting.CLOCK:
            return "Over the board, with no clock" if value == OVER_THE_BOARD else f"Clock: {pace_text(PACES[value])}"
        case Setting.RATED:
            return "Rated" if value else "Unrated"
        case Setting.ALLOWS_AWAY:
            return "Players may be /away" if value else "No days away"
        case Setting.ALLOWS_MORE_TIME:
            return "Players may give each other more time" if value else "Players cannot give each other time"
        case Setting.START:
            return _start(value - start, is_set=event.starts_itself) if value else "Starts when you press Start"
        case Setting.END:
            weeks = count((value - start) // _WEEK if value else USUAL_WEEKS, "week")
            return f"Ends {weeks} after the start" if event.starts_itself or not value else f"Ends {weeks} from now"
        case Setting.FINAL_LENGTH:
            return f"Final to {count(value, 'point')}" if value else "Final as long as the rest"
        case Setting.CONSOLATION:
            return "Consolation for first-round losers" if value else "No consolation"
        case Setting.ROUNDS:
            return count(value, "round") if value else "No set number of rounds"
        case Setting.LIVES:
            return f"Out after {value} losses" if value else "Nobody goes out"
        case Setting.DIVISION_SIZE:
            return f"Divisions of {value}"
        case Setting.PROMOTED:
            return f"{value} up and {value} down"
        case Setting.MEETINGS:
            return f"{count(value, 'match', 'matches')} against each opponent"
        case Setting.WIN_POINTS:
            return f"{count(value, 'point')} for a win"
        case Setting.LOSS_POINTS:
            return f"{count(value, 'point')} for a played loss"
        case Setting.PR_POINT:
            return "A further point for the lower PR" if value else "No point for the lower PR"


def _start(seconds: int, *, is_set: bool) -> str:
    span = "1 hour" if abs(seconds) == 3600 else duration(abs(seconds))
    if not is_set:
        return f"Starts in {span}"
    return f"Starts {span} later" if seconds > 0 else f"Starts {span} earlier"
