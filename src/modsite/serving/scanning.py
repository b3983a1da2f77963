"""`POST /scan`, and the list of models with their cards."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Any, Literal
from urllib.parse import quote

import numpy as np
from fastapi import APIRouter, HTTPException, Query, Request, Response
from starlette.responses import JSONResponse, StreamingResponse

from modsite.files import decoded
from modsite.inference import rows
from modsite.inference.chance import tallies
from modsite.inference.scan import CHUNK, Scan, scannable
from modsite.models import card
from modsite.sequence.fasta import Record, parse_pieces, short_lines
from modsite.serving.catalogue import Catalogue
from modsite.serving.protocol import MAX_SEQUENCES

MAX_JSON_ROWS = 200_000
_TYPES = {"tsv": "text/tab-separated-values", "bed": "text/plain"}
_FASTA = {"text/plain": {"schema": {"type": "string", "examples": [">a\nGGACUUGUAGCA\n"]}}}


def routes(catalogue: Catalogue) -> APIRouter:
    router = APIRouter(tags=["modsite"])

    @router.get("/models")
    def models() -> list[dict[str, Any]]:
        """The models in service, each with its card."""
        return [
            {
                "target": predictor.target,
                "model": predictor.name,
                "kind": predictor.manifest.kind,
                "card": card.paragraphs(predictor.manifest),
                "figures": card.figure_rows(predictor.manifest),
            }
            for predictor in catalogue.get()
        ]

    @router.post(
        "/scan",
        openapi_extra={"requestBody": {"required": True, "content": _FASTA}},
        responses={200: {"content": {kind: {} for kind in _TYPES.values()}}},
    )
    def scan(
        request: Request,
        target: Annotated[list[str], Query(description="Default: all.")] = [],  # noqa: B006
        every: Annotated[bool, Query(alias="all", description="Uncalled candidates too.")] = False,
        max_p: Annotated[float | None, Query(gt=0, le=1)] = None,
        format: Literal["tsv", "bed", "json"] = "tsv",
    ) -> Response:
        """What `modsite scan` writes for this FASTA text. JSON adds the summary."""
        run = Scan(scannable(catalogue.get(target), named=bool(target)), max_p, every)
        names = request.scope["models"] = [predictor.name for predictor in run.predictors]
        headers = {
            "Modsite-Models": ", ".join(map(quote, names)),
            "X-Content-Type-Options": "nosniff",
        }
        pieces, sequences = _read(request.scope["body"])
        alone = sum(each["length"] + 2 * run.flank for each in sequences) <= CHUNK

        def results(finish: Any) -> Iterator[Any]:
            return run.run(run.segments(pieces), finish, workers=1 if alone else None)

        if format == "json":
            found = {"sequences": sequences, "rows": _as_json(results(_numbered))}
            return JSONResponse(
                found | {"summary": [t._asdict() for t in tallies(run)]}, 200, headers
            )
        render, header = (rows.tsv, rows.header(False)) if format == "tsv" else (rows.bed, b"")
        texts = chain([header], results(lambda found: render(found.as_cells().table())))
        if alone:
            return Response(b"".join(texts), 200, headers, _TYPES[format])
        return StreamingResponse(texts, 200, headers, _TYPES[format])

    return router


def _read(body: bytes) -> tuple[list[Record], list[dict[str, Any]]]:
    """All of it is checked first, as a reply that has begun can no longer be an error."""
    if body.startswith(b"\x1f\x8b"):
        raise HTTPException(415, "the body is gzipped; send FASTA as plain text")
    pieces, sequences = [], dict[int, dict[str, Any]]()
    for piece in parse_pieces(short_lines(decoded(io.BytesIO(body))), "the request"):
        if piece.number > MAX_SEQUENCES:
            raise HTTPException(413, f"a request may hold {MAX_SEQUENCES:,} records at most")
        entry = sequences.setdefault(
            piece.number, {"record": piece.number, "id": piece.id, "length": 0}
        )
        entry["length"] += len(piece.encode())
        pieces.append(piece)
    return pieces, list(sequences.values())


def _numbered(found: rows.Rows) -> Any:
    return found.table().append_column("record", [np.array(found.records)[found.owners]])


def _as_json(tables: Iterator[Any]) -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = []
    for table in tables:
        if len(listed) + len(table) > MAX_JSON_ROWS:
            raise HTTPException(422, f"there are over {MAX_JSON_ROWS:,} rows; ask for TSV or BED")
        listed += table.to_pylist()
    return listed
