"""The one way from a bundle to scores, for every interface."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from modsite.errors import ModsiteError
from modsite.metrics.scores import Floats
from modsite.models.bundle import Bundle
from modsite.models.features import Block, Context
from modsite.models.network import Network, WholeNetwork, best_device
from modsite.sequence.alphabet import IUPAC, Codes, centre_matches, decode, encode

MAX_WHOLE = 1_000_000
_BASES_AT_A_TIME = 1 << 19
_EXAMPLE_TOLERANCE = 1e-3


class Assessed(NamedTuple):
    """NaN where there is none, with a note that says why."""

    logits: Floats
    p_values: Floats
    called: NDArray[np.bool_]
    notes: list[str]


class Predictor:
    def __init__(self, bundle: Bundle, version: str | None = None) -> None:
        self.bundle, self.manifest = bundle, bundle.manifest
        self.target, self.motif = bundle.manifest.target, bundle.manifest.motif
        self.version = version or bundle.digest[:12]
        self.name = f"modsite-{self.target}/{self.version}"
        self.network = bundle.network.to(best_device()).eval()
        self.whole = isinstance(self.network, WholeNetwork)
        self.flank = max(self.network.flank, len(self.motif) // 2)

    @classmethod
    def load(cls, folder: Path, version: str | None = None) -> "Predictor":
        return cls(Bundle.load(folder), version)

    def logits(self, context: Context) -> Floats:
        return _logits(self.network, self.network.encode(context))

    def assess(self, sequences: Sequence[Codes], max_p: float | None = None) -> Assessed:
        """Of the middle base of each sequence or, for a reads target, of all of it."""
        logits, notes = np.full(len(sequences), np.nan), [self.why_not(s) for s in sequences]
        rows = [row for row, note in enumerate(notes) if not note]
        logits[rows] = window_logits(self.network, [sequences[row] for row in rows])
        tested = logits.copy()
        for row in rows if self.whole else ():
            # A longer sequence has more chances to score than the null set had.
            if len(sequences[row]) > self.manifest.window:
                tested[row], notes[row] = np.nan, "longer than the reads, so it has no p-value"
        return Assessed(logits, self.p_values(tested), tested > self.threshold(max_p), notes)

    def why_not(self, codes: Codes) -> str:
        """Why a sequence cannot be scored, or nothing."""
        if not len(codes):
            return "the record is empty"
        if self.whole:
            return f"over the limit of {MAX_WHOLE:,} nt" if len(codes) > MAX_WHOLE else ""
        if centre_matches(codes, self.motif):
            return ""
        if len(codes) % 2 == 0:
            return f"{len(codes)} nt has no middle base"
        middle, reach = len(codes) // 2, len(self.motif) // 2
        found = decode(codes[max(middle - reach, 0) : middle + reach + 1])
        return f"the centre is {found}, not {self.motif}"

    def p_values(self, logits: Floats) -> Floats:
        if self.manifest.calibration is None:
            return np.full(len(logits), np.nan)
        return np.where(np.isnan(logits), np.nan, self.manifest.calibration.p_values(logits))

    def threshold(self, max_p: float | None = None) -> float:
        """The logit that a call must exceed."""
        if max_p is not None and not 0 < max_p <= 1:
            raise ModsiteError(f"the largest p-value must be above 0 and at most 1, not {max_p:g}")
        if self.manifest.calibration:
            return self.manifest.calibration.threshold(max_p)
        if max_p is not None:
            raise ModsiteError(f"{self.name} has no calibration, so no p-values to cut at")
        return 0.0

    def check(self) -> float:
        """Score the stored example, and return the largest error in a logit."""
        example = self.manifest.example
        logits = window_logits(self.network, [encode(window) for window in example])
        error = float(np.abs(logits - list(example.values())).max())
        if not error <= _EXAMPLE_TOLERANCE:
            raise ModsiteError(f"{self.name} does not reproduce its stored scores: off by {error}")
        return error


def _logits(network: Network, inputs: Block) -> Floats:
    return network.logits(torch.from_numpy(inputs)).double().numpy()


def window_logits(network: Network, sequences: Sequence[Codes]) -> Floats:
    """Sequences of like length are scored together, as a batch may be padded to its longest."""
    logits, sizes = np.empty(len(sequences)), np.array([len(s).bit_length() for s in sequences])
    for size in np.unique(sizes).tolist():
        rows = np.flatnonzero(sizes == size)
        step = max(_BASES_AT_A_TIME // max(2 * network.flank + 1, 1 << size), 1)
        for batch in np.split(rows, range(step, len(rows), step)):
            inputs = network.encode_sequences([sequences[row] for row in batch.tolist()])
            logits[batch] = _logits(network, inputs)
    return logits


def make_example(network: Network, motif: str, window: int) -> dict[str, float]:
    """Random windows, so that a bundle gives away none of its training sequences."""
    windows = np.random.default_rng(0).integers(4, size=(4, window), dtype=np.uint8)
    centre = encode("".join(IUPAC[letter][0] for letter in motif))
    windows[:, (window - len(motif)) // 2 :][:, : len(motif)] = centre
    logits = window_logits(network.eval(), list(windows))
    return {decode(codes): float(logit) for codes, logit in zip(windows, logits, strict=True)}
