"""The log. No code logs a secret on purpose; this keeps out those that an exception or a library would bring."""

import logging
import re
import sys
import threading
from types import TracebackType

logger = logging.getLogger(__name__)

_HIDDEN = "[hidden]"
_SECRETS = (
    # An interaction's token: in a URL, in a payload, or alone, when it starts with "interaction:" in base 64.
    r"(?P<url>/(?:interactions|webhooks)/\d+/)[\w.%-]+",
    r"""(?P<key>\btoken['"]?(?:=['"]?|: ?['"]))[\w.%-]+""",
    r"aW50ZXJhY3Rpb246[\w.%-]*",
    # A database's password, in either place that a URL can hold it.
    r"(?P<scheme>\bpostgres(?:ql)?://)\S*(?=@)",
    r"(?<=password=)[^&\s]+",
    # A seed: in hex as it is stored, or as Python shows bytes. Finished matches' seeds look the same, and go too.
    r"[0-9a-fA-F]{64,}",
    r"""\bb(?P<quote>['"])(?:\\.|(?!(?P=quote))[^\\\n]){32,}(?P=quote)""",
)


class Redacting(logging.Formatter):
    """Works on the finished text, so tracebacks are covered."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token
        self._secrets = re.compile("|".join(_SECRETS))

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, _HIDDEN)
        return self._secrets.sub(lambda found: (found["url"] or found["key"] or found["scheme"] or "") + _HIDDEN, text)


def start(level: str, token: str | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG, these two log whole payloads and query values, which also hold members' names.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
    for source in ("discord.client", "discord.shard"):
        logging.getLogger(source).addFilter(_worth_logging)

    # Left alone, each of these would print straight to standard error, past the formatter.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda fault: _log_uncaught(fault.exc_type, fault.exc_value, fault.exc_traceback)
    sys.unraisablehook = lambda fault: _log_uncaught(fault.exc_type, fault.exc_value, fault.exc_traceback)


def _log_uncaught(kind: type[BaseException], error: BaseException | None, _traceback: TracebackType | None) -> None:
    if not issubclass(kind, SystemExit):
        logger.critical("uncaught %s", kind.__name__, exc_info=error)


def _worth_logging(record: logging.LogRecord) -> bool:
    """The bot has no use for voice, and a dropped connection is routine, so it needs no traceback."""
    if record.getMessage().startswith("Attempting a reconnect") and record.exc_info:
        record.msg, record.args = f"{record.getMessage()} ({type(record.exc_info[1]).__name__})", ()
        record.exc_info = None
    return "voice will NOT" not in record.getMessage()
