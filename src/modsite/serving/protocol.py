"""The Open Inference Protocol, version 2, over HTTP. Inputs may also come as binary tensors."""

import math
from typing import Any, Literal

import numpy as np
from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse

from modsite import __version__
from modsite.inference.predict import score_texts
from modsite.models.predictor import Predictor
from modsite.serving.catalogue import Catalogue

MAX_SEQUENCES = 100_000
_OUTPUTS = {"score": "FP64", "p_value": "FP64", "called": "BOOL", "note": "BYTES"}
_INLINE_BYTES = 2000
_JSON_LENGTH = "inference-header-content-length"


class Tensor(BaseModel):
    name: Literal["sequence"]
    datatype: Literal["BYTES"]
    shape: list[NonNegativeInt] = Field(min_length=1, max_length=2, examples=[[1]])
    data: list[str] | list[list[str]] | None = Field(None, examples=[["GGAUCCAUG"]])
    parameters: dict[str, Any] | None = None


class WantedOutput(BaseModel):
    name: Literal["score", "p_value", "called", "note"]


class InferenceRequest(BaseModel):
    id: str | None = None
    inputs: list[Tensor] = Field(min_length=1, max_length=1)
    outputs: list[WantedOutput] | None = Field(None, max_length=len(_OUTPUTS))


class OutputTensor(BaseModel):
    name: str
    datatype: str
    shape: list[int]
    data: list[float | bool | str | None]


class InferenceResponse(BaseModel):
    model_name: str
    model_version: str
    id: str
    outputs: list[OutputTensor]


def routes(catalogue: Catalogue) -> APIRouter:
    router = APIRouter(prefix="/v2", tags=["Open Inference Protocol"])

    def find(request: Request) -> Predictor:
        (predictor,) = catalogue.get([request.path_params["name"]])
        request.scope["models"] = [predictor.name]
        if request.path_params.get("version", predictor.version) != predictor.version:
            raise HTTPException(404, f"only version {predictor.version} is in service")
        return predictor

    @router.get("")
    async def server_metadata() -> dict[str, Any]:
        return {"name": "modsite", "version": __version__, "extensions": []}

    @router.get("/health/live")
    async def live() -> dict[str, bool]:
        return {"live": True}

    @router.get("/health/ready")
    async def ready() -> dict[str, bool]:
        """The server listens only once its models are loaded and checked."""
        return {"ready": True}

    async def metadata(request: Request) -> dict[str, Any]:
        predictor = find(request)
        return {
            "name": f"modsite-{predictor.target}",
            "versions": [predictor.version],
            "platform": "modsite",
            "inputs": [{"name": "sequence", "datatype": "BYTES", "shape": [-1]}],
            "outputs": [
                {"name": n, "datatype": kind, "shape": [-1]} for n, kind in _OUTPUTS.items()
            ],
        }

    async def model_ready(request: Request) -> dict[str, Any]:
        predictor = find(request)
        return {"name": f"modsite-{predictor.target}", "version": predictor.version, "ready": True}

    async def infer(request: Request) -> JSONResponse:
        """Scores the middle base of each sequence. Where it is no candidate, the score is null."""
        predictor, body = find(request), request.scope["body"]
        arguments = predictor, body, request.headers.get(_JSON_LENGTH)
        # A thread would cost more than one window does.
        if len(body) <= _INLINE_BYTES and predictor.manifest.architecture == "sitenet":
            return _infer(*arguments)
        return await run_in_threadpool(_infer, *arguments)

    content = {"application/json": {"schema": {"$ref": "#/components/schemas/InferenceRequest"}}}
    posted = {"requestBody": {"required": True, "content": content}}
    for path in ("/models/{name}", "/models/{name}/versions/{version}"):
        names = ["name", "version"][: path.count("{")]
        text = {"in": "path", "required": True, "schema": {"type": "string"}}
        described = {"parameters": [{"name": name, **text} for name in names]}
        router.get(path, openapi_extra=described)(metadata)
        router.get(f"{path}/ready", openapi_extra=described)(model_ready)
        extra = described | posted
        router.post(f"{path}/infer", response_model=InferenceResponse, openapi_extra=extra)(infer)
    return router


def _infer(predictor: Predictor, body: bytes, json_length: str | None) -> JSONResponse:
    try:
        split = int(json_length) if json_length else len(body)
        request = InferenceRequest.model_validate_json(body[:split])
        sequences = _sequences(request.inputs[0], body[split:])
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the body"
        raise HTTPException(400, f"{place}: {fault['msg']}") from None
    except ValueError as error:
        raise HTTPException(400, str(error)) from None
    scored = score_texts(predictor, sequences)._asdict()
    outputs = [
        {
            "name": name,
            "datatype": _OUTPUTS[name],
            "shape": [len(sequences)],
            "data": _json(scored[name]),
        }
        for name in [wanted.name for wanted in request.outputs or []] or _OUTPUTS
    ]
    model = {"model_name": f"modsite-{predictor.target}", "model_version": predictor.version}
    return JSONResponse({**model, "id": request.id or "", "outputs": outputs})


def _sequences(tensor: Tensor, binary: bytes) -> list[str]:
    count = math.prod(tensor.shape)
    if count > MAX_SEQUENCES:
        raise HTTPException(413, f"a request may hold {MAX_SEQUENCES:,} sequences at most")
    texts = [t for each in tensor.data or [] for t in ([each] if isinstance(each, str) else each)]
    at = 0
    while at < len(binary) and len(texts) <= count:
        start = at + 4
        at = start + int.from_bytes(binary[at:start], "little")
        texts.append(binary[start:at].decode(errors="replace"))
    if len(texts) != count or at != len(binary):
        raise ValueError(f"the data do not fill the shape {tensor.shape}")
    return texts


def _json(values: Any) -> list[Any]:
    listed = values.tolist() if isinstance(values, np.ndarray) else values
    return [value if value == value else None for value in listed]
