"""Faults of a data set as a whole, which no single row shows. They are reported, not fatal."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from modsite.metrics.scores import auroc

_CENTRE = 10
_NOTABLE_SHARE = 0.05
_NOTABLE_GAP = 0.2
_NOTABLE_AUROC = 0.65
_MIN_ROWS, _MAX_ROWS = 20, 50_000


class Finding(NamedTuple):
    fault: str
    figure: float
    message: str


def audit(examples: pd.DataFrame) -> list[Finding]:
    """Takes the files as they were given, with the rows that validation sets aside."""
    rows = examples[examples.label.notna() & (examples.role != "weak")]
    rows = rows.sample(min(len(rows), _MAX_ROWS), random_state=0).sort_index()
    positives, negatives = rows[rows.label == 1], rows[rows.label == 0]
    findings = _copies(positives)
    if min(len(positives), len(negatives)) >= _MIN_ROWS:
        findings += _differences(positives, negatives)
    return findings


def _copies(positives: pd.DataFrame) -> list[Finding]:
    centres = positives.sequence.map(lambda s: s[max(len(s) // 2 - _CENTRE, 0) :][:21])
    findings = []
    # A target that pools a published split still has it as separate files.
    part = positives.file
    if (positives.groupby("file").role.nunique() > 1).any():
        part = part + " (" + positives.role + ")"
    files = list(part.unique())
    for number, file in enumerate(files):
        own, earlier = centres[part == file], centres[part.isin(files[:number])]
        if (leaked := own.isin(earlier).mean()) >= _NOTABLE_SHARE:
            message = (
                f"{leaked:.0%} of the positives of {file} share their central 21 nt with one in "
                f"{', '.join(files[:number])}"
            )
            findings.append(Finding("leakage", float(leaked), message))
        if own.nunique() <= len(own) / 2:
            message = f"the {len(own)} positives of {file} hold {own.nunique()} central 21-mers"
            findings.append(Finding("redundancy", own.nunique(), message))
    return findings


def _differences(positives: pd.DataFrame, negatives: pd.DataFrame) -> list[Finding]:
    findings = []
    if "place" in positives:
        rna = positives.place.mode()[0]
        ours, theirs = (positives.place == rna).mean(), (negatives.place == rna).mean()
        if abs(ours - theirs) >= _NOTABLE_GAP:
            message = (
                f"{ours:.0%} of the positives lie in an annotated {rna} on their own strand, and "
                f"{theirs:.0%} of the given negatives; negatives are drawn from the same "
                "transcripts instead"
            )
            findings.append(Finding("negatives from elsewhere", float(theirs), message))
    labels = np.r_[np.ones(len(positives)), np.zeros(len(negatives))]
    sequences = [*positives.sequence, *negatives.sequence]
    for trait, measure in {"open reading frame": _open_share, "G+C content": _gc_share}.items():
        area = auroc(labels, [measure(sequence) for sequence in sequences])
        if (area := max(area, 1 - area)) >= _NOTABLE_AUROC:
            message = (
                f"{trait} alone tells positives from given negatives (AUROC {area:.2f}): "
                "they differ in kind, not only at the site"
            )
            findings.append(Finding(f"negatives differ in {trait}", area, message))
    return findings


def _open_share(sequence: str) -> float:
    """The longest stretch without a stop codon, as a share of the window."""
    text = np.frombuffer(sequence.encode(), dtype="S1")
    u, a, g = (text == base for base in (b"U", b"A", b"G"))
    stops = np.flatnonzero(u[:-2] & ((a[1:-1] & (a | g)[2:]) | (g[1:-1] & a[2:])))
    gaps = (np.diff(stops[stops % 3 == f], prepend=0, append=len(text)).max() for f in range(3))
    return float(max(gaps)) / max(len(text), 1)


def _gc_share(sequence: str) -> float:
    return (sequence.count("G") + sequence.count("C")) / max(len(sequence), 1)
