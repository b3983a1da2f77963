import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import WINDOWS, Steps, make_target, random_text, write_fasta

from modsite.data.dataset import Dataset
from modsite.data.similarity import same_centre_pairs, similar_pairs
from modsite.data.splits import connect
from modsite.errors import ModsiteError
from modsite.sequence.alphabet import encode
from modsite.sequence.fasta import read_fasta


def preprocess(files, **given):
    return Steps(make_target(**given), files, files / "out").validate().preprocess()


def assert_groups_keep_to_one_side(rows):
    for key in ("group", "unit"):
        assert (rows.groupby(key)[["split", "fold"]].nunique() == 1).all(axis=None)


def test_groups_folds_and_negatives_of_a_site_target(trained):
    dataset = Dataset.load(trained["preprocess"])
    rows = dataset.rows
    assert_groups_keep_to_one_side(rows)
    assert set(rows.split) == {"train", "heldout", "null"}
    assert (dataset.track[rows.centre] == 3).all() and rows.centre.is_unique
    labelled = rows[rows.role == "labelled"].groupby("transcript").label
    assert (labelled.mean() == 1 / 6).all()
    assert np.ptp(dataset.part("train").groupby("fold").label.sum()) <= 2


def test_a_gene_keeps_its_side_when_data_are_added_or_the_seed_changes(trained, files):
    lines = (files / "sites.bed").read_text().splitlines(keepends=True)
    (files / "sites.bed").write_text("".join(lines[:250]))
    before = (
        preprocess(files, seed=7).rows.query("role == 'labelled'").groupby("unit").split.first()
    )
    after = Dataset.load(trained["preprocess"]).rows.groupby("unit").split.first()
    assert set(before) == {"train", "heldout"} and before.equals(after[before.index])


def test_training_windows_that_overlap_a_test_window_are_dropped(files):
    originals = [record.text.strip() for record in read_fasta(files / "positives.fa")][:30]
    near_copies = [(f"Positive{i}", "G" + text[1:-1] + "N") for i, text in enumerate(originals)]
    others = [
        (f"Negative{i}", random_text(50, i) + "A" + random_text(50, 99 + i)) for i in range(30)
    ]
    write_fasta(files / "test.fa", near_copies + others)
    data = {**WINDOWS, "files": [*WINDOWS["files"], {"path": "test.fa", "role": "test"}]}
    dataset = preprocess(files, data=data)
    assert_groups_keep_to_one_side(dataset.rows)
    assert len(dataset.part("heldout")) == 60
    assert dataset.part("train").label.sum() == 400 - 30


def test_fewer_groups_than_folds(files):
    text = next(read_fasta(files / "positives.fa")).text.strip()
    write_fasta(files / "positives.fa", {f"p{i}": random_text(8, i) + text[8:] for i in range(30)})
    with pytest.raises(ModsiteError, match="positives fall into 1 independent groups"):
        preprocess(files, data=WINDOWS)


@given(st.integers(0, 10_000))
def test_overlaps_and_near_copies_are_joined_and_nothing_else(seed):
    rng = np.random.default_rng(seed)
    windows = list(rng.integers(4, size=(12, 601), dtype=np.uint8))
    windows[1][:100] = windows[0][-100:]
    windows[3] = np.where(rng.random(601) < 0.25, windows[3], windows[2])
    windows[5][290:311] = windows[4][290:311]
    windows[7][:32] = windows[6][-32:]
    groups = connect(12, [*similar_pairs(windows), *same_centre_pairs(windows)])
    assert groups.tolist() == [0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8]


def test_unknown_bases_do_not_make_windows_alike():
    windows = [encode("N" * 270 + random_text(61, seed) + "N" * 270) for seed in range(20)]
    assert not [*similar_pairs(windows), *same_centre_pairs(windows)]
