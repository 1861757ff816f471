"""How much a client may send, and how often."""

import time
from collections.abc import Hashable
from typing import TypeVar

import msgspec
from starlette.requests import HTTPConnection, Request

from hardturn.core.errors import Malformed
from hardturn.web.refusals import TooLarge, TooMany

T = TypeVar("T")

LARGEST_REQUEST = 256_000
LARGEST_UPLOAD = 200_000_000
"""A file of up to 150 MB, in base64."""
REQUESTS_A_SECOND = 100
REQUESTS_AT_ONCE = 500
MOST_CLIENTS = 4096


class Allowances:
    """A token bucket for each client."""

    def __init__(self) -> None:
        self._left: dict[Hashable, tuple[float, float]] = {}

    def spend(self, client: Hashable) -> None:
        now = time.monotonic()
        left, then = self._left.pop(client, (REQUESTS_AT_ONCE, now))
        left = min(REQUESTS_AT_ONCE, left + (now - then) * REQUESTS_A_SECOND)
        self._left[client] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > MOST_CLIENTS:
            del self._left[next(iter(self._left))]
        if left < 1:
            raise TooMany(f"That is more than {REQUESTS_A_SECOND} requests a second. Wait, then try again.")


async def read_body(request: Request, limit: int = LARGEST_REQUEST) -> bytes:
    too_large = TooLarge(f"This request is larger than the limit of {limit:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


async def read_json(request: Request, kind: type[T], limit: int = LARGEST_REQUEST) -> T:
    body = await read_body(request, limit)
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(f"The request's JSON cannot be used: {error}.") from None


def read_query(request: HTTPConnection, kind: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(f"The request's query cannot be used: {error}.") from None
