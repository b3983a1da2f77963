"""Finding windows in a genome, so that they get a position and a strand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from modsite.sequence.alphabet import Codes, N, reverse_complement
from modsite.sequence.reference import Reference
from modsite.sequence.windows import padded_slice

SEED = 15


class Locus(NamedTuple):
    chrom: str
    position: int
    strand: str


def locate(windows: Sequence[Codes], reference: Reference) -> list[list[Locus]]:
    """Every place where each window occurs exactly, as the locus of its centre. N matches anything.

    Windows are sought on both strands of the genome, and then along the spliced transcripts.
    """
    found: list[list[Locus]] = [[] for _ in windows]
    index = _WindowIndex(windows)
    for chrom, contig in reference.genome.items():
        for row, position in index.find(contig):
            found[row].append(Locus(chrom, position, "+"))
        for row, position in index.find(reverse_complement(contig)):
            found[row].append(Locus(chrom, len(contig) - 1 - position, "-"))
    missing = {row for row, loci in enumerate(found) if not loci}
    flank = max((len(windows[row]) // 2 for row in missing), default=0)
    for transcript in reference.transcripts:
        if missing and len(transcript.exons) > 1:
            for row, position in index.find(reference.spliced(transcript, flank)):
                if row in missing and 0 <= position - flank < len(transcript):
                    at = int(transcript.to_genome(np.array([position - flank]))[0])
                    found[row].append(Locus(transcript.chrom, at, transcript.strand))
    return [sorted(set(loci)) for loci in found]


def _seeds(codes: Codes) -> np.ndarray:
    """Each run of SEED bases as one number."""
    count = max(len(codes) - SEED + 1, 0)
    values = np.zeros(count, dtype=np.uint32)
    bases = codes & 3
    for offset in range(SEED):
        values <<= 2
        values |= bases[offset : offset + count]
    return values


class _WindowIndex:
    """Windows by the seed nearest their centre that holds no N."""

    def __init__(self, windows: Sequence[Codes]) -> None:
        self.windows = windows
        self.rows: dict[int, list[tuple[int, int]]] = defaultdict(list)
        weights = 4 ** np.arange(SEED - 1, -1, -1)
        for row, window in enumerate(windows):
            middle = len(window) // 2
            for start in (middle - SEED // 2, middle, middle - SEED + 1):
                seed = padded_slice(window, start, start + SEED)
                if seed.max() < N:
                    self.rows[int(seed @ weights)].append((row, start))
                    break
        self.maybe = np.zeros(1 << 24, dtype=bool)
        self.maybe[[seed >> 6 for seed in self.rows]] = True

    def find(self, codes: Codes) -> Iterator[tuple[int, int]]:
        seeds = _seeds(codes)
        hits = np.flatnonzero(self.maybe[seeds >> 6])
        for at, seed in zip(hits.tolist(), seeds[hits].tolist(), strict=True):
            for row, offset in self.rows.get(seed, ()):
                window = self.windows[row]
                start = at - offset
                there = padded_slice(codes, start, start + len(window))
                if ((there == window) | (window == N)).all():
                    yield row, start + len(window) // 2
