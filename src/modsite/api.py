"""The Python interface. The command line and the server find their models here too."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from modsite.errors import ModsiteError
from modsite.files import StrPath, read_json
from modsite.inference.chance import tallies
from modsite.inference.predict import predict_records, predict_sites
from modsite.inference.rows import Rows
from modsite.inference.scan import Scan, scannable
from modsite.inference.segments import Segment
from modsite.models.bundle import MANIFEST
from modsite.models.predictor import Predictor
from modsite.sequence.alphabet import unknown
from modsite.sequence.fasta import Record, read_pieces, whole_records
from modsite.sequence.modifications import choose
from modsite.sequence.reads import read_reads
from modsite.sequence.reference import Reference, read_reference
from modsite.workspace import SHIPPED, find_workspace, is_registry

if TYPE_CHECKING:
    import pandas as pd

Sequences = StrPath | Mapping[str, str]
Models = StrPath | Sequence[Predictor] | None


def load_models(models: Models = None, targets: str | Sequence[str] = ()) -> list[Predictor]:
    """The shipped yeast models, `"registry"`, a `models:/` address, or a folder of bundles.

    Pass the result as `models` to load them once for many calls.
    """
    wanted = [targets] if isinstance(targets, str) else list(targets)
    if isinstance(models, str) and is_registry(models):
        from modsite.registry import loading
        from modsite.registry.store import open_store, tracking_uri
        from modsite.registry.versions import Registry

        with open_store(tracking_uri(find_workspace())) as store:
            registry = Registry(store)
            return [loading.load(registry, v) for v in loading.select(registry, models, wanted)]
    if isinstance(models, Sequence) and not isinstance(models, str):
        loaded = {predictor.target: predictor for predictor in models}
        return [loaded[name] for name in choose(wanted, loaded, "the list of models")]
    folder = SHIPPED if models is None else Path(models)
    bundles = _bundles(folder)
    where = "the set of shipped models" if models is None else str(folder)
    return [Predictor.load(bundles[name]) for name in choose(wanted, bundles, where)]


def _bundles(folder: Path) -> dict[str, Path]:
    bundles: dict[str, Path] = {}
    for manifest in sorted(folder.glob(MANIFEST)) or sorted(folder.glob(f"[!.]*/{MANIFEST}")):
        try:
            target = read_json(manifest)["target"]
        except (ValueError, KeyError, TypeError):
            # Loading it says what is wrong, and only if it is wanted.
            target = manifest.parent.name
        if bundles.setdefault(target, manifest.parent) != manifest.parent:
            raise ModsiteError(f"{folder}: holds two models of {target}; name one's own folder")
    if not bundles:
        raise ModsiteError(
            f"{folder}: holds no model; give `registry`, a models:/ address or a folder of bundles"
        )
    return bundles


def scan(
    sequences: Sequences | None = None,
    *,
    genome: StrPath | None = None,
    annotation: StrPath | None = None,
    targets: str | Sequence[str] = (),
    models: Models = None,
    max_p: float | None = None,
    all: bool = False,
) -> "pd.DataFrame":
    """The calls or, with `all`, every candidate base, in the columns of `modsite scan`.

    `sequences` is a FASTA file, or a dict from ID to sequence. The result is held in memory, at
    about 110 bytes a row. `result.attrs["summary"]` has the calls that chance would give.
    """
    run = Scan(scannable(load_models(models, targets), named=bool(targets)), max_p, every=all)
    tables = list(run.run(run.segments(scan_source(sequences, genome, annotation)), Rows.table))
    if not tables:
        nothing = Segment(1, "", "", unknown(2 * run.flank), 0)
        tables = list(run.run([nothing], Rows.table))
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    frame.attrs["summary"] = [tally._asdict() for tally in tallies(run)]
    return frame


def predict(
    sequences: Sequences | None = None,
    *,
    target: str | None = None,
    sites: StrPath | None = None,
    genome: StrPath | None = None,
    annotation: StrPath | None = None,
    models: Models = None,
    max_p: float | None = None,
) -> "pd.DataFrame":
    """One row for the middle base of each sequence, or for each line of the BED file `sites`.

    A model of reads scores each sequence whole.
    """
    rows = predict_rows(one_model(models, target), sequences, sites, genome, annotation, max_p)
    frame: pd.DataFrame = pa.concat_tables(map(Rows.table, rows)).to_pandas()
    return frame.astype({"position": "Int64"})


def one_model(models: Models, target: str | None) -> Predictor:
    found = load_models(models, [target] if target else [])
    if len(found) > 1:
        raise ModsiteError(f"name one target, of {', '.join(each.target for each in found)}")
    return found[0]


def scan_source(
    sequences: Sequences | None, genome: StrPath | None, annotation: StrPath | None
) -> Reference | Iterable[Record]:
    if sequences is None and genome and annotation:
        return read_reference(genome, annotation)
    if sequences is None or genome or annotation:
        raise ModsiteError("give either sequences, or a genome and an annotation")
    return _pieces(sequences)


def predict_rows(
    predictor: Predictor,
    sequences: Sequences | None,
    sites: StrPath | None,
    genome: StrPath | None,
    annotation: StrPath | None,
    max_p: float | None,
) -> Iterable[Rows]:
    if predictor.whole and sequences is None:
        raise ModsiteError(f"{predictor.name} scores whole sequences, not sites; give it sequences")
    if sequences is None and sites and genome:
        return predict_sites(predictor, sites, read_reference(genome, annotation), max_p)
    if sequences is None or sites or genome or annotation:
        raise ModsiteError("give either sequences, or sites and a genome")
    return predict_records(predictor, records_for(predictor, sequences), max_p)


def records_for(predictor: Predictor, sequences: Sequences) -> Iterable[Record]:
    if predictor.whole and not isinstance(sequences, Mapping):
        return read_reads(sequences)
    return whole_records(_pieces(sequences))


def _pieces(sequences: Sequences) -> Iterable[Record]:
    if not isinstance(sequences, Mapping):
        return read_pieces(sequences)
    if not sequences:
        raise ModsiteError("the dict of sequences is empty")
    named = enumerate(sequences.items(), 1)
    return (Record("sequences", number, str(name), str(text)) for number, (name, text) in named)
