"""The files of a reads target: a sample of each library, and the probes that it is measured on."""

from pathlib import Path

import numpy as np
import pandas as pd

from modsite.config import DataFile, Reads
from modsite.errors import ModsiteError
from modsite.files import StrPath, open_text
from modsite.sequence.alphabet import decode, normal
from modsite.sequence.reads import even_sample, read_reads

_COMPLEMENT = str.maketrans("ACGU", "UGCA")


def read_library(path: Path, file: DataFile, settings: Reads, size: int) -> pd.DataFrame:
    numbered = ((record.number, record.text) for record in read_reads(path))
    sample = sorted(even_sample(numbered, size))
    reads = (normal(text) for _, text in sample)
    if settings.reverse_complement:
        reads = (read[::-1].translate(_COMPLEMENT) for read in reads)
    numbers = pd.Series([number for number, _ in sample]).astype(str)
    label = int(file.label != "negative")
    return pd.DataFrame(
        {"record": "record " + numbers, "name": "", "label": label, "sequence": list(reads)}
    )


def read_probes(probes: StrPath, intensities: StrPath | None, top: int) -> pd.DataFrame:
    """`sequence`, `intensity` and `label`. With no intensities, the strongest must come first."""
    sequences = [decode(record.encode()) for record in read_reads(probes)]
    if top >= len(sequences):
        raise ModsiteError(f"{probes}: holds {len(sequences):,} probes, too few for a top {top:,}")
    if intensities is None and ".sorted" not in Path(probes).suffixes:
        raise ModsiteError(
            f"{probes}: give its intensities or, if the strongest come first, name it NAME.sorted"
        )
    values = _intensities(intensities) if intensities else [np.nan] * len(sequences)
    if len(values) != len(sequences):
        raise ModsiteError(
            f"{intensities}: holds {len(values):,} intensities for {len(sequences):,} probes"
        )
    table = pd.DataFrame({"sequence": sequences, "intensity": values})
    if intensities:
        table = table[table.intensity.notna()]
    strongest = table.sort_values("intensity", ascending=False, kind="stable").index[:top]
    return table.assign(label=table.index.isin(strongest).astype("int8"))


def _intensities(path: StrPath) -> list[float]:
    """One number a line, under an optional heading. NA is a probe that was not measured."""
    values: list[float] = []
    with open_text(path) as text:
        cells = ((n, line.strip().strip('"')) for n, line in enumerate(text, 1) if line.strip())
        for number, cell in cells:
            try:
                values.append(float("nan" if cell == "NA" else cell))
            except ValueError:
                if values or not (cell[:1].isalpha() or cell.startswith("#")):
                    message = f"{path}, line {number}: {cell[:20]!r} is not a number such as 1.25"
                    raise ModsiteError(message) from None
    return values
