"""What every request passes first: who may ask, how much, and how many at once."""

import asyncio
import hmac
import ipaddress
import time
import traceback
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from modsite.serving.telemetry import Telemetry

_OPEN = ("/", "/v2/health/live", "/v2/health/ready", "/docs", "/openapi.json")
_OPEN_FOLDERS = ("/page/", "/static-offline-docs/")


@dataclass(frozen=True)
class Limits:
    body: int = 10_000_000
    small_body: int = 64_000
    """Larger requests have a few places of their own, and so cannot crowd out the small."""
    requests: int = 64
    large_requests: int = 4
    stall_seconds: float = 60


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def error(status: int, message: str) -> JSONResponse:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


class Guard:
    """With `local_only`, it also turns away what a page from elsewhere makes a browser send."""

    def __init__(
        self,
        app: ASGIApp,
        token: str | None,
        local_only: bool,
        limits: Limits,
        telemetry: Telemetry,
    ) -> None:
        self.app, self.token, self.local_only = app, token, local_only
        self.limits, self.telemetry = limits, telemetry
        self.active = self.large = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status = time.perf_counter(), 0

        async def watched(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            async with asyncio.timeout(self.limits.stall_seconds):
                await send(message)

        try:
            self._authorize(scope)
            if scope["method"] == "POST":
                await self._limited(scope, receive, watched)
            else:
                await self.app(scope, receive, watched)
        except HTTPException as refusal:
            await error(refusal.status_code, refusal.detail)(scope, receive, watched)
        except Exception as fault:
            # An exception's message could quote a sequence, so only its kind and place are logged.
            place = traceback.extract_tb(fault.__traceback__)[-1]
            where = f"{place.filename}:{place.lineno}"
            self.telemetry.log.error("request failed", kind=type(fault).__name__, at=where)
        route, seconds = getattr(scope.get("route"), "path", "other"), time.perf_counter() - started
        self.telemetry.requests.labels(route, status).inc()
        self.telemetry.seconds.labels(route).observe(seconds)
        if scope["method"] == "POST" or status >= 400:
            figures = {"status": status, "ms": round(seconds * 1000, 1)}
            self.telemetry.log.info("request", route=route, models=scope.get("models"), **figures)
        return None

    def _authorize(self, scope: Scope) -> None:
        headers, path = Headers(scope=scope), scope["path"]
        if self.local_only:
            try:
                addresses = f"//{headers.get('host', '')}", headers.get("origin", "//localhost")
                local = all(is_loopback(urlsplit(address).hostname) for address in addresses)
            except ValueError:
                local = False
            if not local:
                raise HTTPException(403, "without a token, this server answers only to localhost")
        if self.token and path not in _OPEN and not path.startswith(_OPEN_FOLDERS):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            right = hmac.compare_digest(given.encode("latin-1"), self.token.encode())
            if scheme.lower() != "bearer" or not right:
                raise HTTPException(401, "send the server's token as 'Authorization: Bearer TOKEN'")

    async def _limited(self, scope: Scope, receive: Receive, send: Send) -> None:
        limits, is_large, parts, size = self.limits, False, list[bytes](), 0
        declared = int(Headers(scope=scope).get("content-length", 0))
        self.active += 1
        try:
            more = True
            while True:
                if max(size, declared) > limits.body:
                    raise HTTPException(413, f"the body is over the limit of {limits.body:,} bytes")
                if max(size, declared) > limits.small_body and not is_large:
                    is_large, self.large = True, self.large + 1
                    if self.large > limits.large_requests:
                        raise HTTPException(429, "the server is busy with other large requests")
                if not parts and self.active > limits.requests:
                    raise HTTPException(429, "the server is busy")
                if not more:
                    break
                message = await self._next(receive)
                parts.append(message.get("body", b""))
                size, more = size + len(parts[-1]), message.get("more_body", False)
            scope["body"] = b"".join(parts)
            await self.app(scope, receive, send)
        finally:
            self.active -= 1
            self.large -= is_large

    async def _next(self, receive: Receive) -> Message:
        try:
            async with asyncio.timeout(self.limits.stall_seconds):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, "the body stopped coming") from None
        if message["type"] != "http.request":
            raise HTTPException(400, "the body was cut short")
        return message
