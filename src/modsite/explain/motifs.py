"""Motifs: from what a model attends to, and from word enrichment with no model."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import hypergeom

from modsite.metrics.scores import Floats
from modsite.models.features import words
from modsite.sequence.alphabet import IUPAC, LETTERS, Codes, Positions
from modsite.sequence.windows import padded_slice

CORE, MARGIN = 5, 2
_KINDS = 4**CORE
_MOST, _FEWEST_SITES, _NEAR_SITE = 3, 5, 10
_DIGITS = np.arange(_KINDS)[:, None] >> 2 * np.arange(CORE) & 3


class Motif(NamedTuple):
    source: str
    counts: Floats
    """Shape (width, 4)."""
    sites: int

    @property
    def shares(self) -> Floats:
        return np.asarray((self.counts + 0.01) / (self.counts + 0.01).sum(axis=1, keepdims=True))

    @property
    def consensus(self) -> str:
        letters = {bases: letter for letter, bases in IUPAC.items() if letter != "T"}
        text = ""
        for column in self.shares:
            order = np.argsort(-column, kind="stable")
            count = 1 if column.max() >= 0.7 else 2 if column[order[:2]].sum() >= 0.85 else 0
            text += letters.get("".join(LETTERS[base] for base in sorted(order[:count])), "N")
        return text


def _motif(source: str, places: Sequence[tuple[Codes, int]]) -> Motif:
    aligned = np.stack([padded_slice(s, at - MARGIN, at + CORE + MARGIN) for s, at in places])
    return Motif(
        source, (aligned[:, :, None] == np.arange(4)).sum(axis=0, dtype=float), len(places)
    )


def _close_to(word: int) -> NDArray[np.bool_]:
    """For each word, and last for one with an N: whether it differs in one base at most."""
    return np.append((_DIGITS[word] != _DIGITS).sum(axis=1) <= 1, False)


def from_importance(source: str, weighed: Sequence[tuple[Codes, Floats]]) -> list[Motif]:
    """Each sequence votes for its weightiest 5-mer. The winner gathers its copies and variants."""
    votes = []
    for codes, importance in weighed:
        if len(codes) >= CORE:
            found = words(codes, CORE)
            weight = np.convolve(importance, np.ones(CORE), "valid") * (found < _KINDS)
            if weight.max() > 0:
                votes.append((codes, found, int(weight.argmax())))
    motifs: list[Motif] = []
    while votes and len(motifs) < _MOST:
        winner = Counter(int(found[at]) for _, found, at in votes).most_common(1)[0][0]
        close, places, others = _close_to(winner), [], []
        for codes, found, at in votes:
            beside = (i for i in range(at - 3, at + 4) if 0 <= i < len(found))
            copies = [i for i in beside if found[i] == winner] + [at] * bool(close[found[at]])
            if copies:
                places.append((codes, min(copies, key=lambda i: abs(i - at))))
            else:
                others.append((codes, found, at))
        if len(places) < _FEWEST_SITES:
            break
        motifs.append(_motif(source, places))
        votes = others
    return sorted(motifs, key=lambda motif: -motif.sites)


def from_enrichment(positives: Codes, negatives: Codes, centred: bool) -> list[Motif]:
    """The 5-mer that most positives hold against the odds (Fisher's test), with its variants.

    Its holders are then taken out, and the search repeated. Both classes have shape (sequences,
    width). Around a site, words are sought within 10 nt of it as well as anywhere.
    """
    width = positives.shape[1]
    near = slice(max(width // 2 - _NEAR_SITE, 0), width // 2 + _NEAR_SITE + 1)
    regions = [near, slice(0, width)] if centred else [slice(0, width)]
    motifs: list[Motif] = []
    while len(positives) and len(motifs) < _MOST:
        tests = [_log_p(positives[:, region], negatives[:, region]) for region in regions]
        best = min(range(len(regions)), key=lambda each: tests[each].min())
        region, log_p, winner = regions[best], tests[best], int(tests[best].argmin())
        if log_p[winner] > np.log(0.05 / _KINDS / len(regions)):
            break
        found = words(positives[:, region].T, CORE).T
        rest = positives[(found != winner).all(axis=1), region]
        # A variant must be enriched among the positives that lack the word itself.
        others = negatives[(words(negatives[:, region].T, CORE) != winner).all(axis=0), region]
        variants = _close_to(winner) & np.append(_log_p(rest, others) < np.log(0.001), False)
        fit = 2 * (found == winner) + variants[found]
        holders = np.flatnonzero(fit.any(axis=1))
        places = [(positives[row], region.start + int(fit[row].argmax())) for row in holders]
        motifs.append(_motif("enrichment", places))
        positives = np.delete(positives, holders, axis=0)
    return motifs


def _holders(sequences: Codes) -> Positions:
    held = np.zeros((len(sequences), _KINDS + 1), dtype=bool)
    held[np.arange(len(sequences)), words(sequences.T, CORE)] = True
    return np.asarray(held[:, :-1].sum(axis=0))


def _log_p(positives: Codes, negatives: Codes) -> Floats:
    """Where a p-value is too small to hold, the chance of the count itself stands for it."""
    ours, theirs = _holders(positives), _holders(negatives)
    draw = hypergeom(len(positives) + len(negatives), ours + theirs, len(positives))
    p = np.nan_to_num(draw.sf(ours - 1), nan=1)
    return np.asarray(np.where(p > 1e-300, np.log(np.maximum(p, 1e-300)), draw.logpmf(ours)))


def as_meme(motifs: Sequence[Motif]) -> str:
    lines = ["MEME version 4", "", "ALPHABET= ACGU", ""]
    lines += ["Background letter frequencies", "A 0.25 C 0.25 G 0.25 U 0.25", ""]
    for number, motif in enumerate(motifs, 1):
        lines.append(f"MOTIF {number}-{motif.consensus} {motif.source}")
        lines.append(
            f"letter-probability matrix: alength= 4 w= {len(motif.counts)} nsites= {motif.sites}"
        )
        lines += [" ".join(f"{share:.6f}" for share in column) for column in motif.shares] + [""]
    return "\n".join(lines) + "\n"
