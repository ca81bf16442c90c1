"""A URL's options, which providers write for libpq and other clients, in terms that asyncpg takes.

asyncpg sends an option that it does not know to the server, as a setting. No option that asks for security is dropped:
it is honoured, or refused, or there is a caution that says what is done instead.
"""

import os
import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode

from bot.model.errors import StoreError

_CONNECT_SECONDS = 5
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_CHECKING_MODES = ("require", "verify-ca", "verify-full")
_MODES = ("disable", "allow", "prefer", *_CHECKING_MODES)
_NOT_SUPPORTED = ("require_auth", "requirepeer", "requiressl", "sslaccept", "sslcertmode", "sslcrldir")
# Tuning and labels for other clients. The bot sets its own keep-alives, and tests for a pooler itself.
_IGNORED = re.compile(r"keepalives(_\w+)?|fallback_application_name|pgbouncer|supa|connection_limit|pool_timeout")
_NO_BINDING = (
    "channel_binding=require is not done, because the driver cannot; "
    "the server's certificate and name are verified instead, as with sslmode=verify-full"
)


@dataclass(frozen=True, slots=True, repr=False)
class Options:
    url: str
    """For asyncpg. It holds the password."""
    connect_seconds: int | None
    uses_default_tls: bool
    """Whether to verify the server as Python does by default, whatever `url` says."""
    files: dict[str, str]
    """The paths of certificates and keys, by option."""
    cautions: tuple[str, ...]
    """Where the connection is not what the URL asks for."""


def read_options(url: str) -> Options:
    """Refusals name an option but never quote a value, which might be part of a password."""
    address, _, query = url.partition("?")
    try:
        given = {name: value for name, value in parse_qsl(query, strict_parsing=True) if not _IGNORED.fullmatch(name)}
    except ValueError:
        raise StoreError("the URL's options cannot be used: write them as ?name=value&name=value") from None
    for name in _NOT_SUPPORTED:
        if name in given:
            raise StoreError(f"the driver cannot honour the option {name}; sslmode=verify-full verifies the server")
    if _take(given, "gssencmode", ("disable", "prefer", "require")) == "require":
        raise StoreError("the driver cannot honour gssencmode=require; sslmode=verify-full encrypts with TLS")
    seconds = given.pop("connect_timeout", str(_CONNECT_SECONDS))
    if not re.fullmatch(r"-?[0-9]{1,9}", seconds):
        raise StoreError("connect_timeout cannot be used: it must be a whole number of seconds")
    cautions = _settle_tls(given, address)
    uses_default_tls = _find_system_roots(given)
    return Options(
        f"{address}?{urlencode(given)}" if given else address,
        int(seconds) if int(seconds) > 0 else None,
        uses_default_tls,
        {name: given[name] for name in _FILES if name in given},
        cautions,
    )


def _take(given: dict[str, str], name: str, choices: tuple[str, ...]) -> str | None:
    if (value := given.pop(name, None)) not in (None, *choices):
        raise StoreError(f"{name} cannot be used: it must be one of {', '.join(choices)}")
    return value


def _settle_tls(given: dict[str, str], address: str) -> tuple[str, ...]:
    """Leaves `sslmode` and `sslrootcert` as they are to be used, and returns the cautions."""
    implied = {"true": "require", "false": "disable", None: None}[_take(given, "ssl", ("true", "false"))]
    # A service file comes between the URL and the environment, and only asyncpg reads it.
    environment = {} if "service" in given else os.environ
    mode = (given.get("sslmode") or implied or environment.get("PGSSLMODE", "")).replace("_", "-")
    if mode and mode not in _MODES:
        raise StoreError(f"sslmode cannot be used: it must be one of {', '.join(_MODES)}")
    roots = given.get("sslrootcert") or environment.get("PGSSLROOTCERT")
    wants_binding = _take(given, "channel_binding", ("disable", "prefer", "require")) == "require"
    if wants_binding and (mode == "disable" or not _is_over_tcp(address, given)):
        raise StoreError("channel_binding=require needs TLS: name a host, and leave out sslmode=disable")
    # Binding guards against a server in the middle, as verifying does. And anyone can get a certificate from one of
    # the system's authorities, so with those only the name proves anything.
    if wants_binding or (roots == "system" and mode != "disable"):
        mode = "verify-full"
    if mode == "verify-full" and not roots and "service" not in given and not _has_own_roots():
        roots = "system"
    if mode:
        given["sslmode"] = mode
    if roots and mode in _CHECKING_MODES:
        given["sslrootcert"] = roots
    elif given.get("sslrootcert") == "system":
        raise StoreError("sslrootcert=system needs TLS: leave out sslmode=disable")
    is_verified = mode in _CHECKING_MODES and (roots or _has_own_roots())
    if not is_verified and "service" not in given:
        unused = (name for name in ("sslrootcert", "sslcrl") if name in given)
        return tuple(f"{name} is not used, as the server is not verified: use sslmode=verify-full" for name in unused)
    return (_NO_BINDING,) if wants_binding else ()


def _is_over_tcp(address: str, given: dict[str, str]) -> bool:
    hosts = address.partition("://")[2].partition("/")[0].rpartition("@")[2] or given.get("host", "")
    return all(host and not unquote(host).startswith("/") for host in hosts.split(","))


def _has_own_roots() -> bool:
    try:
        return (Path.home() / ".postgresql/root.crt").exists()
    except (RuntimeError, OSError):
        return False


def _find_system_roots(given: dict[str, str]) -> bool:
    """Names their file in `given`. Where they are in no file, as on Windows, returns True."""
    if given.get("sslrootcert") != "system":
        return False
    if file := ssl.get_default_verify_paths().cafile:
        given["sslrootcert"] = file
        return False
    del given["sslrootcert"]
    if others := sorted(name for name in given if name.startswith("ssl") and name not in ("sslmode", "sslnegotiation")):
        raise StoreError(f"with {others[0]}, this system needs sslrootcert to name a file")
    return True
