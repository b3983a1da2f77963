"""Windows labelled by a CLIP experiment: a known site is positive if it lies in a peak."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from modsite.config import Data
from modsite.data.splits import draw
from modsite.errors import ModsiteError
from modsite.sequence.alphabet import centre_matches, decode
from modsite.sequence.bed import BedSite, Interval
from modsite.sequence.reference import Reference

_MOST = 0.5


def label_by_peaks(
    sites: Sequence[BedSite], peaks: Iterable[Interval], reference: Reference, data: Data, file: str
) -> tuple[pd.DataFrame, Counter[str]]:
    """As many sites outside peaks as inside, and how many were left out for each reason."""
    rows, left_out = [], Counter[str]()
    for site, label in zip(sites, _inside(sites, peaks), strict=True):
        locus, spliced = (site.chrom, site.position, site.strand), data.form == "mature"
        window = reference.window(*locus, data.window // 2, spliced)
        exonic = [transcript for transcript, _ in reference.transcripts_at(*locus)]
        holders = exonic if spliced else reference.spanning(*locus)
        if not holders:
            left_out[f"in no {data.form} transcript on their strand"] += 1
        elif not centre_matches(window, data.motif):
            left_out[f"not at a {data.motif}"] += 1
        else:
            rows.append((f"line {site.line}", site.name, label, decode(window), holders[0].gene))
    if len(rows) < _MOST * len(sites):
        reason, count = left_out.most_common(1)[0]
        raise ModsiteError(
            f"{file}: {count} of {len(sites)} sites are {reason}; are they 1-based, on the wrong "
            "strand, or for another assembly?"
        )
    table = pd.DataFrame(rows, columns=["record", "name", "label", "sequence", "gene"])
    table = table.drop_duplicates(["sequence", "label"])
    if table.label.nunique() < 2:
        share = "all" if table.label.any() else "none"
        raise ModsiteError(f"{data.peaks}: {share} of the sites of {file} lie in its peaks")
    lots = table.sequence.map(draw).groupby(table.label).rank(method="first")
    balanced = table[lots <= table.label.value_counts().min()]
    left_out["to balance the classes"] = len(table) - len(balanced)
    return balanced.reset_index(drop=True), +left_out


def _inside(sites: Sequence[BedSite], peaks: Iterable[Interval]) -> list[int]:
    """A peak without a strand covers both."""
    bounds = defaultdict(list)
    for peak in peaks:
        for strand in peak.strand or "+-":
            bounds[peak.chrom, strand].append((peak.start, peak.end))
    edges = {key: np.sort(np.transpose(each)) for key, each in bounds.items()}

    def covered(site: BedSite) -> int:
        both = edges.get((site.chrom, site.strand), np.empty((2, 0)))
        begun, ended = (np.searchsorted(each, site.position, "right") for each in both)
        return int(begun > ended)

    return [covered(site) for site in sites]
