"""Every button's route. Posted buttons hold these names and numbers for good: add to them, and change none."""

from bot.chat.transport.routing import Route


def _nothing() -> None: ...
def _number(number: int, /) -> None: ...
def _match(match_id: int, /) -> None: ...
def _turn(match_id: int, seq: int, /) -> None: ...
def _steps(match_id: int, seq: int, /, *codes: int) -> None: ...
def _resignation(match_id: int, seq: int, win: int, /) -> None: ...
def _challenge(challenge_id: int, /) -> None: ...
def _offer(user_id: int, length: int, rated: int, turn_seconds: int, thread: int, /) -> None: ...
def _season_plan(number: int, plan_id: int, /) -> None: ...
def _position(code: int, may_beaver: int, beavers: int, /) -> None: ...
def _review_page(match_id: int, number: int, /) -> None: ...
def _file_page(upload_id: int, number: int, /) -> None: ...
def _replay_page(match_id: int, index: int, slot: int, /) -> None: ...
def _practice_steps(item_id: int, answers: int, /, *codes: int) -> None: ...
def _view(is_file: int, key: int, at: int, whose: int, flags: int, drawn: int, slot: int, /) -> None: ...
def _position_view(code: int, may_beaver: int, beavers: int, drawn: int, /) -> None: ...
def _reviewed(is_file: int, key: int, /) -> None: ...
def _jargon(bits: int, /) -> None: ...
def _practice_cube(item_id: int, answers: int, topic: int, choice: int, /) -> None: ...
def _topic_steps(item_id: int, answers: int, topic: int, /, *codes: int) -> None: ...
def _topic(topic: int, /) -> None: ...
def _daily_cube(daily_id: int, choice: int, /) -> None: ...
def _exercise(number: int, /, *codes: int) -> None: ...
def _lesson_page(number: int, page: int, /) -> None: ...
def _daily(daily_id: int, /) -> None: ...
def _daily_steps(daily_id: int, /, *codes: int) -> None: ...
def _leaderboard_page(owner_id: int, order: int, season: int, number: int, /) -> None: ...
def _tournament_page(tournament_id: int, number: int) -> None: ...
def _fixture(tournament_id: int, seeding: int, /) -> None: ...
def _report(report_id: int, /) -> None: ...
def _tournament(tournament_id: int, /) -> None: ...
def _settings_page(tournament_id: int, setting: int, /) -> None: ...
def _setting(tournament_id: int, setting: int, value: int, /) -> None: ...
def _round(tournament_id: int, number: int, /) -> None: ...
def _tables(tournament_id: int, page: int, score: int, /) -> None: ...
def _table_result(tournament_id: int, number: int, winner_id: int, loser_id: int, score: int, /) -> None: ...
def _entrant(tournament_id: int, slot: int, player_id: int, /) -> None: ...
def _guest(guest_id: int, /) -> None: ...
def _claim(guest_id: int, player_id: int, /) -> None: ...
def _user(user_id: int, /) -> None: ...
def _import(import_id: int, /) -> None: ...
def _answer(question_id: int, number: int, /) -> None: ...


DISMISS = Route("dismiss", _nothing)
ANSWER = Route("answer", _answer, commits=True)
HELP = Route("help", _number)

# Arranging a match
ACCEPT_CHALLENGE = Route("accept-challenge", _challenge)
DECLINE_CHALLENGE = Route("decline-challenge", _challenge)
CANCEL_CHALLENGE = Route("cancel-challenge", _challenge)
RENEW_CHALLENGE = Route("renew-challenge", _challenge)
OFFER_AGAIN = Route("offer-again", _offer)
COMPUTER = Route("computer", _number)
REMATCH = Route("rematch", _match)

# A turn
STEP = Route("step", _steps)
CONFIRM = Route("confirm", _steps)
"""Its handler looks out for a double tap itself, since most quick presses of it are meant."""
ROLL = Route("roll", _turn)
DOUBLE = Route("double", _turn, commits=True)
ROLL_FOR_ME = Route("roll-for-me", _turn)
STOP_ROLLING = Route("stop-rolling", _match)
TAKE = Route("take", _turn, commits=True)
ASK_PASS = Route("ask-pass", _turn)
PASS = Route("pass", _turn, commits=True)
GIVE_TIME = Route("give-time", _turn, commits=True)
SHOW_BOARD = Route("show-board", _match)
SIT_AT_BOTTOM = Route("sit-at-bottom", _match)

# The same, after the tutor's warning
TAKE_BACK = Route("take-back", _turn)
CONFIRM_ANYWAY = Route("confirm!", _steps, commits=True)
ROLL_ANYWAY = Route("roll!", _turn, commits=True)
DOUBLE_ANYWAY = Route("double!", _turn, commits=True)
TAKE_ANYWAY = Route("take!", _turn, commits=True)
PASS_ANYWAY = Route("pass!", _turn, commits=True)

# Giving up
ASK_RESIGN = Route("ask-resign", _match)
RESIGN_GAME = Route("resign-game", _resignation, commits=True)
RESIGN_MATCH = Route("resign-match", _turn, commits=True)
ABORT = Route("abort", _turn, commits=True)
ACCEPT_RESIGNATION = Route("accept-resignation", _turn, commits=True)
REFUSE_RESIGNATION = Route("refuse-resignation", _turn, commits=True)

# Study
HINT = Route("hint", _turn)
MATCH_IDS = Route("match-ids", _turn)
IDS = Route("ids", _position)
BEST = Route("best", _position)
REVIEW = Route("review", _match)
REVIEW_PAGE = Route("review-page", _review_page)
FILE_PAGE = Route("file-page", _file_page)
REPLAY = Route("replay", _match)
REPLAY_PAGE = Route("replay-page", _replay_page)
EXPORT = Route("export", _match)
VERIFY = Route("verify", _match)
PRACTICE = Route("practice", _nothing)
STEP_PRACTICE = Route("step-card", _practice_steps)
CONFIRM_PRACTICE = Route("confirm-card", _practice_steps)
PRACTICE_TOPIC = Route("practice-topic", _topic)
STEP_TOPIC = Route("step-topic", _topic_steps)
CONFIRM_TOPIC = Route("confirm-topic", _topic_steps)
CUBE_PRACTICE = Route("cube-card", _practice_cube, commits=True)
ADD_TO_PRACTICE = Route("add-card", _position)
VIEW = Route("view", _view)
VIEW_POSITION = Route("view-position", _position_view)
SHARE_REVIEW = Route("share-review", _reviewed, commits=True)
SHARE_VIEW = Route("share-view", _view, commits=True)
SHARE_POSITION = Route("share-position", _position_view, commits=True)
GLOSSARY = Route("glossary", _jargon)
CUBE_DAILY = Route("cube-daily", _daily_cube, commits=True)
DAILY = Route("daily", _daily)
STEP_DAILY = Route("step-daily", _daily_steps)
CONFIRM_DAILY = Route("confirm-daily", _daily_steps, commits=True)
LEARN = Route("learn", _nothing)
EXERCISE = Route("exercise", _exercise)
CHOOSE_LESSON = Route("lesson", _number)
LESSON_PAGE = Route("lesson-page", _lesson_page)
LESSONS = Route("lessons", _lesson_page)
SOLVE = Route("solve", _exercise)
TUTORED_GAME = Route("tutored-game", _nothing)

# The club
LEADERBOARD = Route("leaderboard", _leaderboard_page)
SEASON = Route("season", _number, commits=True)
PLANNED_SEASON = Route("planned-season", _season_plan, commits=True)
AMEND_SEASON = Route("amend-season", _season_plan, commits=True)
ADOPT_PREFERENCES = Route("adopt-preferences", _nothing)
STOP_ALERTS = Route("stop-alerts", _nothing)
ASK_FORGET = Route("ask-forget", _nothing)
FORGET_ME = Route("forget-me", _nothing, commits=True)
JOIN = Route("join", _tournament)
LEAVE = Route("leave", _tournament)
START_TOURNAMENT = Route("start-tournament", _tournament)
CANCEL_TOURNAMENT = Route("cancel-tournament", _tournament, commits=True)
ASK_WITHDRAW = Route("ask-withdraw", _tournament)
WITHDRAW = Route("withdraw", _tournament, commits=True)
TOURNAMENT_PAGES = Route("tournament-pages", _tournament)
TOURNAMENT_PAGE = Route("tournament-page", _tournament_page)
SETTINGS = Route("settings", _tournament)
SETTINGS_NEAR = Route("settings-near", _settings_page)
SETTING = Route("setting", _setting)
TAKE_BREAK = Route("take-break", _tournament)
CHECK_IN = Route("check-in", _tournament)
FIXTURES = Route("fixtures", _tournament)
OFFER_FIXTURE = Route("offer-fixture", _fixture)
CONFIRM_RESULT = Route("confirm-result", _report, commits=True)
REJECT_RESULT = Route("reject-result", _report, commits=True)
LINEUP = Route("lineup", _tournament)
ENTER_PLAYER = Route("enter-player", _entrant)
DROP_PLAYER = Route("drop-player", _entrant)
MOVE_PLAYER = Route("move-player", _entrant)

# Over the board
CALL_ROUND = Route("call-round", _round, commits=True)
OPEN_TABLES = Route("open-tables", _tournament)
TABLES = Route("tables", _tables)
TABLE_RESULT = Route("table-result", _table_result, commits=True)

# Guests and imports
CLAIM_GUEST = Route("claim-guest", _guest)
APPROVE_CLAIM = Route("approve-claim", _claim, commits=True)
REJECT_CLAIM = Route("reject-claim", _user, commits=True)
UNLINK_GUEST = Route("unlink-guest", _guest)
FORGET_GUEST = Route("forget-guest", _guest)
UNDO_IMPORT = Route("undo-import", _import)
