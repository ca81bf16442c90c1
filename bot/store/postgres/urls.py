"""A PostgreSQL URL, and how to speak of it without its password."""

import re

from bot.model.errors import StoreError

_MEANT_AS_URL = re.compile(r"\w\w://|^\W*postgres(ql)?:|\bpassword\s*=", re.IGNORECASE)
# Strict, because a stray character would turn part of a password into a host or a name, which errors repeat.
_URL = re.compile(r"postgres(?:ql)?://(?:[^@/?#\s]*@)?(?P<place>[\w.:,%\[\]-]*(?:/[^@/?#\s]*)?)(?:\?[^@#\s]*)?")


def is_url(location: object) -> bool:
    """True of a mistyped one too, which must not be taken for a file's name and shown."""
    return isinstance(location, str) and bool(_MEANT_AS_URL.search(location))


def public_name(url: str) -> str:
    """The host and the database alone. Refuses a URL that could be misread."""
    found = _URL.fullmatch(url)
    if not found or re.search(r":(?!\d+(,|/|$))", re.sub(r"\[.*?\]", "", found["place"])):
        raise StoreError(
            "a database URL must look like postgresql://user:password@host:5432/name, "
            "with any @, /, ?, #, bracket or space in the password percent-encoded"
        )
    return f"postgresql://{found['place']}"
