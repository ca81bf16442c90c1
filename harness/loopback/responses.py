"""How Discord answers over HTTP."""

import json
from collections.abc import Mapping

from aiohttp import web


class Rejected(Exception):
    """Becomes one of Discord's numbered errors."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


def json_response(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    """discord.py reads a body as JSON only if its type has no charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers)
