"""One row for each thing given: a FASTA record's middle, a line of a BED file, or a probe."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from modsite.errors import ModsiteError
from modsite.files import StrPath, display_name
from modsite.inference.rows import NO_POSITION, Rows
from modsite.metrics.scores import Floats, scores
from modsite.models.predictor import Predictor
from modsite.sequence.alphabet import Codes, N, centre_matches, encode
from modsite.sequence.bed import BedSite, read_sites
from modsite.sequence.fasta import Record
from modsite.sequence.reference import Reference

_BATCH = 2048
_TELLING_SITES = range(20, 100)
_T = TypeVar("_T")


class Scored(NamedTuple):
    score: Floats
    p_value: Floats
    called: NDArray[np.bool_]
    note: list[str]


def score_texts(predictor: Predictor, texts: Sequence[str]) -> Scored:
    """For the interfaces that are handed bare sequences."""
    sequences = []
    for number, text in enumerate(texts, 1):
        try:
            if not isinstance(text, str):
                raise ValueError("not text")
            sequences.append(encode(text))
        except ValueError as error:
            raise ModsiteError(f"sequence {number}: {error}") from None
    logits, p_values, called, notes = predictor.assess(sequences)
    return Scored(scores(logits), p_values, called, notes)


def predict_records(
    predictor: Predictor, records: Iterable[Record], max_p: float | None = None
) -> Iterator[Rows]:
    def middle(record: Record) -> tuple[int, str, int, Codes]:
        codes = record.encode()
        position = len(codes) // 2 if len(codes) % 2 and not predictor.whole else NO_POSITION
        spare = max(position - predictor.flank, 0)
        return record.number, record.id, position, codes[spare : len(codes) - spare].copy()

    for batch in _batches(map(middle, records)):
        yield _rows(predictor, batch, max_p)


def predict_sites(
    predictor: Predictor, file: StrPath, reference: Reference, max_p: float | None = None
) -> Iterator[Rows]:
    """A site is named and read as part of the longest transcript there, else of its chromosome."""

    def placed(site: BedSite) -> tuple[int, str, int, Codes]:
        locus, spliced = (site.chrom, site.position, site.strand), predictor.manifest.form != "full"
        holders = [(t.id, position) for t, position in reference.transcripts_at(*locus)]
        name, position = holders[0] if holders else (site.chrom, site.position)
        return site.line, name, position, reference.window(*locus, predictor.flank, spliced)

    for batch in _batches(read_sites(file, reference)):
        _check_placed(batch, reference, predictor.motif, file)
        places = np.array([site.position for site in batch])
        genome = [site.chrom for site in batch], places, [site.strand for site in batch]
        yield _rows(predictor, [placed(site) for site in batch], max_p)._replace(genome=genome)


def _check_placed(sites: list[BedSite], reference: Reference, motif: str, file: StrPath) -> None:
    """Of misplaced sites, a quarter would still fall on the right base, and be scored."""
    sites = sites[: _TELLING_SITES.stop]

    def share(shift: int = 0, flip: bool = False) -> float:
        strands = {"+": "-", "-": "+"} if flip else {"+": "+", "-": "-"}
        loci = ((site.chrom, site.position + shift, strands[site.strand]) for site in sites)
        windows = (reference.window(*locus, len(motif) // 2) for locus in loci)
        return sum(centre_matches(window, motif) for window in windows) / len(sites)

    if len(sites) >= _TELLING_SITES.start and share() < 0.6:
        causes = {
            "1-based, where BED is 0-based": share(-1),
            "on the wrong strand": share(flip=True),
        }
        for cause, fitting in causes.items():
            if fitting > 0.95:
                raise ModsiteError(
                    f"{display_name(file)}, from line {sites[0].line}: most sites are not at a "
                    f"{motif}, and they seem to be {cause}"
                )


def _rows(
    predictor: Predictor, batch: list[tuple[int, str, int, Codes]], max_p: float | None
) -> Rows:
    records, ids, positions, windows = map(list, zip(*batch, strict=True))
    logits, p_values, called, notes = predictor.assess(windows, max_p)
    return Rows(
        [predictor],
        records,
        ids,
        notes,
        owners=np.arange(len(batch)),
        positions=np.array(positions),
        bases=np.array([w[len(w) // 2] if len(w) else N for w in windows], dtype=np.uint8),
        models=np.zeros(len(batch), dtype=np.int64),
        logits=logits,
        p_values=p_values,
        called=called,
    )


def _batches(items: Iterable[_T]) -> Iterator[list[_T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch
