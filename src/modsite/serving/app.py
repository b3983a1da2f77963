"""The server, put together."""

import socket
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import uvicorn
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles

from modsite import __version__
from modsite.errors import ModsiteError
from modsite.serving import protocol, scanning
from modsite.serving.catalogue import Catalogue
from modsite.serving.guard import Guard, Limits, error, is_loopback
from modsite.serving.telemetry import Telemetry
from modsite.workspace import EXAMPLE

_PAGE = Path(__file__).with_name("page")
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"
_MIN_TOKEN = 16


class Error(BaseModel):
    error: str


def make_app(catalogue: Catalogue, telemetry: Telemetry) -> Any:
    app = FastAPIOffline(
        title="modsite",
        version=__version__,
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": Error, "description": "Refused, with the cause"}},
    )
    app.include_router(protocol.routes(catalogue))
    app.include_router(scanning.routes(catalogue))

    @app.get("/metrics", response_class=Response, tags=["modsite"])
    def metrics() -> Response:
        return Response(generate_latest(telemetry.registry), media_type=CONTENT_TYPE_LATEST)

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return FileResponse(_PAGE / "index.html", headers={"Content-Security-Policy": _POLICY})

    @app.get("/page/example.fa", include_in_schema=False)
    def example() -> Response:
        return FileResponse(EXAMPLE, media_type="text/plain")

    @app.exception_handler(HTTPException)
    async def refused(request: Request, fault: HTTPException) -> Response:
        reply = error(fault.status_code, fault.detail)
        reply.headers.update(fault.headers or {})
        return reply

    @app.exception_handler(ModsiteError)
    async def bad_input(request: Request, fault: ModsiteError) -> Response:
        return error(400, str(fault))

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(request: Request, fault: RequestValidationError) -> Response:
        first = fault.errors()[0]
        return error(400, f"{first['loc'][-1]}: {first['msg']}")

    app.mount("/page", StaticFiles(directory=_PAGE))
    # The request is parsed by hand, because binary tensors may follow its JSON.
    request = protocol.InferenceRequest.model_json_schema(
        ref_template="#/components/schemas/{model}"
    )
    app.openapi()["components"]["schemas"] |= request.pop("$defs") | {"InferenceRequest": request}
    return app


def serve(
    models: str | None,
    targets: Sequence[str],
    host: str,
    port: int,
    token: str | None,
    behind_gateway: bool,
    poll_seconds: float,
) -> None:
    if not (is_loopback(host) or token or behind_gateway):
        raise ModsiteError(
            f"anyone who can reach {host} could use this server; set MODSITE_TOKEN, or pass "
            "--behind-gateway if a gateway in front of it authenticates"
        )
    if token and len(token) < _MIN_TOKEN:
        raise ModsiteError(f"MODSITE_TOKEN must have at least {_MIN_TOKEN} characters")
    # Requests share the cores among them; torch's own threads would only get in their way.
    torch.set_num_threads(1)
    telemetry, stop = Telemetry(), threading.Event()
    catalogue = Catalogue(models, targets, telemetry)
    local_only = not (token or behind_gateway)
    app = Guard(make_app(catalogue, telemetry), token, local_only, Limits(), telemetry)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as fault:
        raise ModsiteError(f"cannot listen on {host}, port {port}: {fault.strerror}") from None
    threading.Thread(target=catalogue.follow, args=(poll_seconds, stop), daemon=True).start()
    telemetry.log.info("listening", address=f"http://{host}:{listener.getsockname()[1]}")
    settings = uvicorn.Config(
        app, log_level="error", access_log=False, ws="none", timeout_graceful_shutdown=20
    )
    try:
        uvicorn.Server(settings).run([listener])
    finally:
        stop.set()
