"""An organiser's menus for a tournament that has not started. Each shows its present value."""

from bot.chat.messages import routes
from bot.chat.messages.words import pace_text, title, when
from bot.chat.transport.post import Button, Menu, Post, Row
from bot.club.tournaments.leagues import USUAL_WEEKS
from bot.club.tournaments.settings import KINDS, OVER_THE_BOARD, PACES, Setting, offered
from bot.model.tournaments import Tournament
from engine.text import Text, laid_out, lines, plural, say, say_as

_MINUTE, _HOUR, _DAY, _WEEK = 60, 3600, 24 * 3600, 7 * 24 * 3600


def post(event: Tournament, now: float, near: int = Setting.FORMAT) -> Post:
    """The page that has the setting `near`. A league's own rules have a second, since a phone has no room for all."""
    every, is_second = offered(event, now), near >= Setting.MEETINGS
    is_second = is_second and Setting.MEETINGS in every
    text = lines(
        laid_out("### {}", say("Settings of {tournament}", tournament=title(event.called))),
        say("A choice takes effect at once, and can be changed until the start."),
        # Translators: of a tournament. {date} is a date with its time.
        say("It starts {date}.", date=when(event.due_at, "f")) if event.starts_itself else None,
        # Translators: of a league. {date} is a date with its time.
        say("It ends {date}.", date=when(event.ends_at, "f")) if event.ends_at else None,
    )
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
    return Post(text, rows=[*rows, [turn] * (is_second or Setting.MEETINGS in every)], is_layout=True)


def _present(setting: Setting, value: int, event: Tournament) -> Text:
    if value and setting in (Setting.START, Setting.END):
        return say("Starts at the set time") if setting is Setting.START else say("Ends at the set time")
    return _label(setting, value, event, 0)


def _label(setting: Setting, value: int, event: Tournament, start: int) -> Text:
    """`start` is the set time, or else the present."""
    match setting:
        case Setting.FORMAT:
            kind = KINDS[value]
            return plural(
                "Format: {format}, {fewest} to {count} player",
                "Format: {format}, {fewest} to {count} players",
                kind.sizes[-1],
                format=kind.label,
                fewest=kind.sizes[0],
            )
        case Setting.LENGTH:
            return plural("Matches to {count} point", "Matches to {count} points", value)
        case Setting.CLOCK if value == OVER_THE_BOARD:
            # Translators: played in a room, on real boards.
            return say("Over the board, with no clock")
        case Setting.CLOCK:
            # Translators: {pace} is such as "24 hours a turn, then a 3-day reserve". All of it fits in 100 characters.
            return say("Clock: {pace}", pace=pace_text(PACES[value]))
        case Setting.RATED:
            return say_as("a tournament", "Rated") if value else say_as("a tournament", "Unrated")
        case Setting.ALLOWS_AWAY:
            # Translators: /away is the command that holds a player's clocks for some days. It stays as it is.
            return say("Players may be /away") if value else say("No days away")
        case Setting.ALLOWS_MORE_TIME:
            return say("Players may give each other more time") if value else say("Players cannot give each other time")
        case Setting.START if not value:
            # Translators: of a tournament. Start is the button on its message.
            return say("Starts when you press Start")
        case Setting.START:
            return _start(value - start, is_set=event.starts_itself)
        case Setting.END:
            weeks = (value - start) // _WEEK if value else USUAL_WEEKS
            if event.starts_itself or not value:
                return plural("Ends {count} week after the start", "Ends {count} weeks after the start", weeks)
            return plural("Ends {count} week from now", "Ends {count} weeks from now", weeks)
        case Setting.FINAL_LENGTH if not value:
            # Translators: the final is played to as many points as the other matches.
            return say("Final as long as the rest")
        case Setting.FINAL_LENGTH:
            return plural("Final to {count} point", "Final to {count} points", value)
        case Setting.CONSOLATION:
            # Translators: a consolation is a second bracket in a knockout.
            return say("Consolation for first-round losers") if value else say("No consolation")
        case Setting.ROUNDS:
            return plural("{count} round", "{count} rounds", value) if value else say("No set number of rounds")
        case Setting.LIVES:
            # Translators: out of a tournament.
            return (
                plural("Out after {count} loss", "Out after {count} losses", value) if value else say("Nobody goes out")
            )
        case Setting.DIVISION_SIZE:
            # Translators: the players in each division of a league.
            return plural("Divisions of {count}", "Divisions of {count}", value)
        case Setting.PROMOTED:
            # Translators: the players who are promoted, and relegated, between two divisions of a league.
            return plural("{count} up and {count} down", "{count} up and {count} down", value)
        case Setting.MEETINGS:
            return plural("{count} match against each opponent", "{count} matches against each opponent", value)
        case Setting.WIN_POINTS:
            # Translators: in a league's table.
            return plural("{count} point for a win", "{count} points for a win", value)
        case Setting.LOSS_POINTS:
            # Translators: in a league's table. A played loss is one that was not a walkover.
            return plural("{count} point for a played loss", "{count} points for a played loss", value)
        case Setting.PR_POINT:
            # Translators: in a league's table, for whichever player of a match played better.
            return say("A further point for the lower PR") if value else say("No point for the lower PR")


def _start(seconds: int, *, is_set: bool) -> Text:
    """A single day is 24 hours."""
    span = abs(seconds)
    unit = _DAY if span > _DAY else _HOUR if span >= _HOUR else _MINUTE
    count = span // unit
    if not is_set:
        return {
            _MINUTE: plural("Starts in {count} minute", "Starts in {count} minutes", count),
            _HOUR: plural("Starts in {count} hour", "Starts in {count} hours", count),
            _DAY: plural("Starts in {count} day", "Starts in {count} days", count),
        }[unit]
    if seconds > 0:
        return {
            _MINUTE: plural("Starts {count} minute later", "Starts {count} minutes later", count),
            _HOUR: plural("Starts {count} hour later", "Starts {count} hours later", count),
            _DAY: plural("Starts {count} day later", "Starts {count} days later", count),
        }[unit]
    return {
        _MINUTE: plural("Starts {count} minute earlier", "Starts {count} minutes earlier", count),
        _HOUR: plural("Starts {count} hour earlier", "Starts {count} hours earlier", count),
        _DAY: plural("Starts {count} day earlier", "Starts {count} days earlier", count),
    }[unit]
