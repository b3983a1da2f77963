"""Input of any size, cut into stretches that carry their flanks, and packed into chunks."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from modsite.sequence.alphabet import Codes, unknown
from modsite.sequence.annotation import Transcript
from modsite.sequence.fasta import Record
from modsite.sequence.reference import Reference

_REMEMBERED_IDS = 250_000


class Segment(NamedTuple):
    record: int
    id: str
    note: str
    codes: Codes
    """A stretch of a sequence, with a flank on each side that is looked at but not scored."""
    start: int
    """The position in the sequence of the first base after the flank."""
    transcript: Transcript | None = None


def fasta_segments(pieces: Iterable[Record], flank: int, size: int) -> Iterator[Segment]:
    ends, seen = unknown(flank), set[int]()
    for number, group in groupby(pieces, key=lambda piece: piece.number):
        first = next(group)
        note = f"record {number} repeats this ID" if hash(first.id) in seen else ""
        if len(seen) < _REMEMBERED_IDS:
            seen.add(hash(first.id))
        parts = chain([ends, first.encode()], map(Record.encode, group), [ends])  # noqa: B031
        for start, codes in _stretches(parts, flank, size):
            yield Segment(number, first.id, note, codes, start)


def transcript_segments(reference: Reference, flank: int, size: int) -> Iterator[Segment]:
    for number, transcript in enumerate(reference.transcripts, 1):
        for start, codes in _stretches([reference.spliced(transcript, flank)], flank, size):
            yield Segment(number, transcript.id, "", codes, start, transcript)


def _stretches(parts: Iterable[Codes], flank: int, size: int) -> Iterator[tuple[int, Codes]]:
    held, start = unknown(0), 0
    for part in parts:
        held = np.concatenate([held, part])
        while len(held) >= size + 2 * flank:
            yield start, held[: size + 2 * flank]
            held, start = held[size:], start + size
    if len(held) > 2 * flank:
        yield start, held


def chunks(segments: Iterable[Segment], size: int) -> Iterator[list[Segment]]:
    chunk: list[Segment] = []
    total = 0
    for segment in segments:
        if chunk and total + len(segment.codes) > size:
            yield chunk
            chunk, total = [], 0
        chunk.append(segment)
        total += len(segment.codes)
    if chunk:
        yield chunk
