"""Result rows, and their forms: an Arrow table, TSV and BED6."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from modsite.files import as_cell
from modsite.metrics.scores import Floats, scores
from modsite.models.predictor import Predictor
from modsite.sequence.alphabet import LETTERS, Codes, Positions

COLUMNS = (
    "sequence_id",
    "position",
    "base",
    "target",
    "score",
    "p_value",
    "called",
    "model",
    "note",
)
GENOME_COLUMNS = ("chrom", "genome_position", "strand")
NO_POSITION = -1


class Rows(NamedTuple):
    """The lists have an entry for each sequence, and the arrays one for each row."""

    predictors: Sequence[Predictor]
    records: list[int]
    ids: list[str]
    notes: list[str]
    owners: Positions
    """Which sequence."""
    positions: Positions
    bases: Codes
    models: Positions
    """Which predictor."""
    logits: Floats
    p_values: Floats
    called: NDArray[np.bool_]
    genome: tuple[list[str], Positions, list[str]] | None = None
    """Chromosomes, positions and strands."""

    def table(self) -> pa.Table:
        """Positions are 1-based from here on."""
        owners, models = pa.array(self.owners), pa.array(self.models)
        nowhere = self.positions == NO_POSITION

        def pick(words: Iterable[str], which: Any) -> pa.Array:
            return pa.array(words, pa.string()).take(which)

        columns = [
            pick(self.ids, owners),
            pa.array(self.positions + 1, mask=nowhere),
            pick(list(LETTERS), pa.array(self.bases, mask=nowhere)),
            pick([predictor.target for predictor in self.predictors], models),
            pa.array(scores(self.logits), from_pandas=True),
            pa.array(self.p_values, from_pandas=True),
            pa.array(self.called),
            pick([predictor.name for predictor in self.predictors], models),
            pick(self.notes, owners),
        ]
        if self.genome is None:
            return pa.table(columns, COLUMNS)
        chroms, places, strands = self.genome
        columns += [pick(chroms, owners), pa.array(places + 1), pick(strands, owners)]
        return pa.table(columns, COLUMNS + GENOME_COLUMNS)

    def as_cells(self) -> "Rows":
        """With users' words made safe for a spreadsheet."""
        genome = self.genome and ([as_cell(chrom) for chrom in self.genome[0]], *self.genome[1:])
        return self._replace(ids=[as_cell(name) for name in self.ids], genome=genome)


def header(genome: bool) -> bytes:
    return ("\t".join(COLUMNS + GENOME_COLUMNS * genome) + "\n").encode()


def tsv(table: pa.Table) -> bytes:
    # Single precision prints in eight digits at most, and keeps small numbers apart.
    return _lines(c.cast(pa.float32()) if c.type == pa.float64() else c for c in table.columns)


def bed(table: pa.Table) -> bytes:
    """On the genome if there is one, else on the sequence. Rows with no score are left out."""
    table = table.filter(table["score"].is_valid())
    on_genome = "chrom" in table.column_names
    chrom, end = table.select(GENOME_COLUMNS[:2] if on_genome else COLUMNS[:2]).columns
    score = compute.round(compute.multiply(table["score"], 1000)).cast(pa.int64())
    strand = table["strand"] if on_genome else pa.scalar("+")
    return _lines([chrom, compute.subtract(end, 1), end, table["target"], score, strand])


def _lines(columns: Iterable[Any]) -> bytes:
    """Arrow's CSV writer either quotes all text or refuses a quotation mark in any."""
    cells = [column.cast(pa.string()) for column in columns]
    lines = compute.binary_join_element_wise(*cells, "\t", null_handling="replace")
    lines = compute.binary_join_element_wise(lines, "", "\n").combine_chunks()
    whole = compute.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")
    return bytes(whole[0].as_buffer())


def best(tables: Iterable[pa.Table], count: int) -> list[pa.Table]:
    """For each target its `count` highest scores, best first, holding no more than those."""
    kept: dict[str, pa.Table] = {}
    for table in tables:
        for target in table["target"].unique().to_pylist():
            own = table.filter(compute.field("target") == target)
            own = pa.concat_tables([kept.get(target, own[:0]), own])
            kept[target] = own.take(compute.sort_indices(own, [("score", "descending")])[:count])
    return [kept[target] for target in sorted(kept, key=str.casefold)]
