"""What preprocessing hands to training: one track of codes, and a table of rows on it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from modsite.files import read_json, write_json
from modsite.sequence.alphabet import Codes, N
from modsite.sequence.windows import Sites

View = Literal["flanked", "bare", "ragged"]
"""How a site's window ends: in the genome, with its transcript, or anywhere at random."""


@dataclass(frozen=True)
class Dataset:
    """The columns of `rows`:

    centre, left, right: the place on the track, and how much of the transcript lies on each side.
    label: 1 or 0.
    split: train, heldout, or null (for calibration only).
    role: labelled (what is judged), weak (less exact labels), or background (mRNA).
    group, fold: the fold is -1 outside training, and beyond the sample that folds take.
    unit: the gene or, without a genome, a hash of the window.
    rna, transcript, position: where the row is from, for site targets.
    """

    track: Codes
    rows: pd.DataFrame
    about: dict[str, Any]
    """target, kind, benchmark, rna, motif, window, form, credit, data_hash, and counts."""

    @property
    def folds(self) -> int:
        return int(self.rows.fold.max()) + 1

    @property
    def views(self) -> tuple[View, ...]:
        """Those to train on. Figures are for the first, and the null set mixes the first two."""
        if self.about["kind"] != "site":
            return ("flanked",)
        if self.about["rna"] == "tRNA":
            return ("bare", "flanked", "ragged")
        return ("flanked", "bare", "ragged")

    def part(self, split: str) -> pd.DataFrame:
        return self.rows[self.rows.split == split]

    def shown_rows(self, seed: int) -> pd.DataFrame:
        """Shuffled: the held-out rows or, if there are none, the labelled training rows."""
        rows = self.part("heldout")
        rows = rows if len(rows) else self.part("train").query("role == 'labelled'")
        return rows.sample(frac=1, random_state=seed)

    def windows(self, rows: pd.DataFrame) -> Codes:
        """Shape (rows, window), in the view that figures are for."""
        flank = self.about["window"] // 2
        return self.sites(rows, flank, self.views[0]).track.reshape(len(rows), 2 * flank + 1)

    def sites(self, rows: pd.DataFrame, flank: int, view: View, seed: int = 0) -> Sites:
        windows = Sites(self.track, rows.centre.to_numpy()).windows(flank)
        if view != "flanked":
            reach = rows[["left", "right"]].to_numpy()
            if view == "ragged":
                # Either an untranslated end or a tail, or a fragment cut near the site.
                rng = np.random.default_rng(seed)
                extra = np.exp(rng.uniform(0, np.log(300), reach.shape)).astype(int)
                cut = (rng.random(len(rows)) < 0.5) & (rows.rna != "tRNA").to_numpy()
                reach = np.where(cut[:, None], np.minimum(reach, 10 + extra), reach + extra)
            offsets = np.arange(-flank, flank + 1)
            windows[(offsets < -reach[:, :1]) | (offsets > reach[:, 1:])] = N
        return Sites(windows.ravel(), np.arange(len(rows)) * (2 * flank + 1) + flank)

    def save(self, folder: Path) -> None:
        np.save(folder / "track.npy", self.track)
        self.rows.to_parquet(folder / "rows.parquet", index=False)
        write_json(folder / "about.json", self.about)

    @classmethod
    def load(cls, folder: Path) -> "Dataset":
        track = np.load(folder / "track.npy")
        return cls(
            track, pd.read_parquet(folder / "rows.parquet"), read_json(folder / "about.json")
        )
