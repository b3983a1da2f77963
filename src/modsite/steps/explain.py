"""Explains the trained model on rows that it was judged on: mutagenesis, relevance and motifs."""

from pathlib import Path

import numpy as np
import torch

from modsite.config import Settings
from modsite.data.dataset import Dataset
from modsite.explain import findings
from modsite.explain.motifs import from_enrichment
from modsite.explain.mutagenesis import mutagenesis
from modsite.explain.page import BLOCKS
from modsite.files import atomic_folder, write_json
from modsite.models.predictor import Predictor
from modsite.models.reader_cnn import ReaderCNN
from modsite.sequence.alphabet import Codes, trimmed

_NEAR_SITE = 12
_MOTIF_BASES = 20_000
_MOTIF_SEQUENCES, _ENRICHMENT_SEQUENCES = 200, 5000


def explain(target: Settings, dataset: Path, evaluated: Path, out: Path) -> None:
    torch.set_num_threads(1)
    data, network = Dataset.load(dataset), Predictor.load(evaluated / "bundle").network
    shown, count = data.shown_rows(target.seed), target.explain.sites
    centred = data.about["kind"] != "reads"

    def sequences(label: int, most: int) -> list[Codes]:
        return [trimmed(each, centred) for each in data.windows(shown[shown.label == label][:most])]

    positives = sequences(1, count)
    mutated = {
        "positives": [mutagenesis(network, each) for each in positives],
        "negatives": [mutagenesis(network, each) for each in sequences(0, count)],
    }
    # What marks a modified base lies beside it. What a protein binds may lie anywhere.
    reach = _NEAR_SITE if data.about["kind"] == "site" else None
    affordable = _MOTIF_BASES // (2 * (reach or network.flank) + 1) + count
    voters = sequences(1, min(affordable, _MOTIF_SEQUENCES))
    votes = [mutagenesis(network, each, reach) for each in voters]
    learned = findings.model_motifs(network, votes, voters)
    rows = data.rows[data.rows.role == "labelled"].sample(frac=1, random_state=target.seed)
    bound, others = (data.windows(rows[rows.label == c][:_ENRICHMENT_SEQUENCES]) for c in (1, 0))
    enriched = from_enrichment(bound, others, centred)

    best = int(np.argmax([each.logit for each in mutated["positives"]]))
    with atomic_folder(out) as draft:
        blocks = [
            findings.motif_block(learned, enriched, draft),
            findings.distance_block(mutated, draft),
            findings.map_block(
                "Mutagenesis of the best of those positives", mutated["positives"][best]
            ),
        ]
        if isinstance(network, ReaderCNN):
            found = findings.relevance_table(network, positives[best])
            blocks.append(findings.relevance_block("Its relevance", *found))
        write_json(draft / BLOCKS, blocks)
