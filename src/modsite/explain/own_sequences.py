"""What `modsite explain` writes for a user's sequences."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from modsite.errors import ModsiteError
from modsite.explain import findings, pictures
from modsite.explain.mutagenesis import Mutants, mutagenesis
from modsite.explain.page import Block, block, write_page
from modsite.files import as_cell
from modsite.metrics.scores import scores
from modsite.models.predictor import Predictor
from modsite.models.reader_cnn import ReaderCNN
from modsite.sequence.alphabet import LETTERS, Codes
from modsite.sequence.fasta import Record

MAX_RECORDS, MAX_WHOLE = 10_000, 5_000
FILES = {"index.html", "mutagenesis.tsv", "bins.tsv", "relevance.tsv", "motifs.meme", "motifs.tsv"}
_DRAWN, _EMBEDDED = 10, range(30, 1001)


def explain_records(predictor: Predictor, records: Iterable[Record], folder: Path) -> str:
    """Fills `folder`, and says how many were explained."""
    taken = list(islice(records, MAX_RECORDS + 1))
    if len(taken) > MAX_RECORDS:
        raise ModsiteError(f"{taken[0].file}: holds over {MAX_RECORDS:,} records; explain fewer")
    usable, passed_over = [], []
    for record in taken:
        codes = record.encode()
        too_long = predictor.whole and len(codes) > MAX_WHOLE
        if note := f"over {MAX_WHOLE:,} nt" if too_long else predictor.why_not(codes):
            passed_over.append({"record": record.number, "sequence_id": record.id, "note": note})
        else:
            usable.append((record, codes))
    if not usable:
        raise ModsiteError(
            f"{taken[0].where}: {passed_over[0]['note']}; no record can be explained"
        )

    network, mutated, each_one = predictor.network, list[Mutants](), list[Block]()
    for record, codes in tqdm(usable, unit="record", delay=2, leave=False, disable=None):
        mutated.append(mutagenesis(network, codes))
        _append(folder / "mutagenesis.tsv", record, _changes(mutated[-1]))
        title, drawn = f"{record.id} (record {record.number})", len(mutated) <= _DRAWN
        each_one += [findings.map_block(title, mutated[-1])] if drawn else []
        if isinstance(network, ReaderCNN):
            table, absorbed = findings.relevance_table(network, codes)
            _append(folder / "relevance.tsv", record, table)
            if drawn:
                each_one.append(findings.relevance_block(f"{title}: relevance", table, absorbed))
    together = _together(predictor, [codes for _, codes in usable], mutated, folder)
    together += [block("Passed over", rows=passed_over)] if passed_over else []
    heading = "Each sequence" if len(usable) <= _DRAWN else f"The first {_DRAWN} sequences"
    write_page(folder / "index.html", predictor.name, {heading: each_one, "Together": together})
    return f"{len(usable):,} of {len(taken):,} records explained"


def _together(
    predictor: Predictor, sequences: list[Codes], mutated: list[Mutants], folder: Path
) -> list[Block]:
    motifs = findings.model_motifs(predictor.network, mutated, sequences)
    blocks = [findings.motif_block(motifs, [], folder)]
    if any(len(each.codes) > 1 for each in mutated):
        blocks.append(findings.distance_block({"sequences": mutated}, folder))
    if len(mutated) >= _EMBEDDED.start:
        from modsite.explain.embedding import embeddings

        shown = mutated[: _EMBEDDED[-1]]
        points = embeddings(predictor.network, [each.codes for each in shown])
        values = scores(np.array([each.logit for each in shown]))
        blocks.append(block("t-SNE", pictures=[pictures.embedding_plot(points, values, "Score")]))
    return blocks


def _changes(mutants: Mutants) -> pd.DataFrame:
    places = {
        "position": mutants.start + 1 + np.arange(len(mutants.codes)),
        "base": [LETTERS[code] for code in mutants.codes],
    }
    return pd.DataFrame(places | dict(zip(LETTERS[:4], mutants.changes.T, strict=True)))


def _append(path: Path, record: Record, table: pd.DataFrame) -> None:
    named = pd.DataFrame({"sequence_id": as_cell(record.id), "record": record.number}, table.index)
    header = not path.exists()
    named.join(table).to_csv(
        path, sep="\t", index=False, mode="a", header=header, float_format="%.4g"
    )
