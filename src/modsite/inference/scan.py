"""Scoring every candidate base of any amount of sequence, in bounded memory, on all cores."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
import torch

from modsite.errors import ModsiteError
from modsite.inference.rows import Rows
from modsite.inference.segments import Segment, chunks, fasta_segments, transcript_segments
from modsite.models.features import Context
from modsite.models.predictor import Predictor
from modsite.sequence.alphabet import matches
from modsite.sequence.fasta import Record
from modsite.sequence.reference import Reference
from modsite.sequence.windows import Sites

CHUNK = 1 << 16
_MAX_WORKERS = 16
_T = TypeVar("_T")


class _Scanned(NamedTuple):
    rows: Rows
    candidates: dict[str, int]
    calls: dict[str, int]


def scannable(predictors: Sequence[Predictor], named: bool) -> list[Predictor]:
    """Models of whole reads have no sites to scan. Unless they were named, they are passed over."""
    kept = [predictor for predictor in predictors if not predictor.whole]
    if not kept or (named and len(kept) < len(predictors)):
        name = next(predictor.name for predictor in predictors if predictor.whole)
        raise ModsiteError(f"{name} scores whole sequences, not sites; use `predict`")
    return kept


class Scan:
    """One pass over an input. Rows come by record, position and target, in the order given."""

    def __init__(
        self,
        predictors: Sequence[Predictor],
        max_p: float | None = None,
        every: bool = False,
        chunk: int = CHUNK,
    ) -> None:
        self.predictors, self.max_p, self.every, self.chunk = predictors, max_p, every, chunk
        self.flank = max(predictor.flank for predictor in predictors)
        self._thresholds = np.array([predictor.threshold(max_p) for predictor in predictors])
        self.candidates: Counter[str] = Counter()
        self.calls: Counter[str] = Counter()
        self.bases = 0

    def segments(self, source: Reference | Iterable[Record]) -> Iterator[Segment]:
        if isinstance(source, Reference):
            if full := [each.name for each in self.predictors if each.manifest.form == "full"]:
                raise ModsiteError(
                    f"{full[0]} was trained on windows that keep their introns, and an annotated "
                    "genome is scanned spliced; scan FASTA, or use `predict --sites`"
                )
            return transcript_segments(source, self.flank, self.chunk)
        return fasta_segments(source, self.flank, self.chunk)

    def run(
        self, segments: Iterable[Segment], finish: Callable[[Rows], _T], workers: int | None = None
    ) -> Iterator[_T]:
        """`finish` is applied to each chunk's rows by the thread that scored them."""

        def work(chunk: list[Segment]) -> tuple[_Scanned, _T]:
            scanned = self._scan(chunk)
            return scanned, finish(scanned.rows)

        def counted() -> Iterator[list[Segment]]:
            for chunk in chunks(segments, self.chunk):
                self.bases += sum(len(segment.codes) - 2 * self.flank for segment in chunk)
                yield chunk

        for scanned, finished in _in_parallel(work, counted(), workers or _cores()):
            self.candidates.update(scanned.candidates)
            self.calls.update(scanned.calls)
            yield finished

    def _scan(self, chunk: list[Segment]) -> _Scanned:
        track = np.concatenate([segment.codes for segment in chunk])
        lengths = np.array([len(segment.codes) for segment in chunk])
        parts = np.stack(np.broadcast_arrays(self.flank, lengths - 2 * self.flank, self.flank), 1)
        inside = np.tile([False, True, False], len(chunk)).repeat(parts.ravel())
        found, candidates, calls, along = [], {}, {}, dict[object, object]()
        for motif in dict.fromkeys(predictor.motif for predictor in self.predictors):
            centres = np.flatnonzero(matches(track, motif) & inside)
            context = Context(Sites(track, centres), along)
            for model, predictor in enumerate(self.predictors):
                if predictor.motif == motif:
                    logits = predictor.logits(context) if len(centres) else np.empty(0)
                    called = logits > self._thresholds[model]
                    candidates[predictor.target] = len(centres)
                    calls[predictor.target] = int(np.count_nonzero(called))
                    kept = slice(None) if self.every else called
                    own = logits[kept]
                    found.append(
                        (centres[kept], np.full(len(own), model), own, predictor.p_values(own))
                    )
        centres, models, logits, p_values = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(centres * len(self.predictors) + models, kind="stable")
        centres, models, logits = centres[order], models[order], logits[order]
        ends = lengths.cumsum()
        owners = np.searchsorted(ends, centres, side="right")
        offsets = np.array([segment.start for segment in chunk]) - (ends - lengths) - self.flank
        positions = centres + offsets[owners]
        rows = Rows(
            self.predictors,
            records=[segment.record for segment in chunk],
            ids=[segment.id for segment in chunk],
            notes=[segment.note for segment in chunk],
            owners=owners,
            positions=positions,
            bases=track[centres],
            models=models,
            logits=logits,
            p_values=p_values[order],
            called=logits > self._thresholds[models],
        )
        transcripts = [segment.transcript for segment in chunk if segment.transcript]
        if transcripts:
            each = np.split(positions, np.searchsorted(owners, np.arange(1, len(chunk))))
            places = [t.to_genome(own) for t, own in zip(transcripts, each, strict=True)]
            chroms, strands = [t.chrom for t in transcripts], [t.strand for t in transcripts]
            rows = rows._replace(genome=(chroms, np.concatenate(places), strands))
        return _Scanned(rows, candidates, calls)


def _cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(len(usable) if usable else os.cpu_count() or 1, _MAX_WORKERS)


def _in_parallel(
    work: Callable[[list[Segment]], _T], inputs: Iterable[list[Segment]], workers: int
) -> Iterator[_T]:
    """In order, and reading no further ahead than keeps the workers busy."""
    if workers == 1:
        yield from map(work, inputs)
        return
    threads, waiting = torch.get_num_threads(), deque[Future[_T]]()
    pool = ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,))
    try:
        for each in inputs:
            waiting.append(pool.submit(work, each))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)
