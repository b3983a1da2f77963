import re

import pandas as pd
import pytest
from support import SITES, WINDOWS, Steps, make_target, random_text, write_fasta

from modsite.errors import ModsiteError
from modsite.sequence.fasta import read_fasta


def validate(files, data=SITES):
    return Steps(make_target(data=data), files, files / "out").validate()


def edit_bed(files, change):
    bed = pd.read_csv(files / "sites.bed", sep="\t", header=None)
    change(bed).to_csv(files / "sites.bed", sep="\t", header=False, index=False)


def test_bad_rows_are_set_aside_listed_and_documented(files):
    good, negative = (
        next(read_fasta(files / f"{n}s.fa")).text.strip() for n in ("positive", "negative")
    )
    with (files / "positives.fa").open("a") as file:
        file.write(f">=copy\n{good}\n>short\nGAC\n>centre\n{'C' * 101}\n>letters\n{'X' * 101}\n")
        file.write(f">both\n{negative}\n")
    report = validate(files, WINDOWS)["datadocs"]
    listed = pd.read_csv(report / "set_aside.tsv", sep="\t").set_index("name").problem
    assert listed.to_dict() == {
        "'=copy": "duplicate",
        "short": "wrong length",
        "centre": "wrong centre base",
        "letters": "letters that are not nucleotides",
        "both": "one sequence with both labels",
        "negative0": "one sequence with both labels",
    }
    pages = [page.read_text() for page in report.rglob("*.html")]
    assert any("centre_fits_motif" in page for page in pages)
    assert not any(re.search(r"<(script|link|img)[^>]*=.https?://", page) for page in pages)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda bed: pd.concat([bed[0], bed[[1, 2]] + 1, bed[[3, 4, 5]]], axis=1), "off by one"),
        (lambda bed: bed.replace({5: {"+": "-", "-": "+"}}), "wrong strand"),
        (lambda bed: bed[:5], "5 usable positive examples"),
    ],
)
def test_a_wrong_bed_stops_the_run_and_names_the_cause(files, change, cause):
    edit_bed(files, change)
    with pytest.raises(ModsiteError, match=f"^sites.bed.*{cause}"):
        validate(files)
    assert (files / "out/datadocs/set_aside.tsv").exists()
    assert not (files / "out/validate").exists()


def test_a_site_in_no_transcript_is_set_aside(files):
    with (files / "sites.bed").open("a") as file:
        at = next(read_fasta(files / "genome.fa")).text.index("T", 50)
        file.write(f"sim1\t{at}\t{at + 1}\tsimulated\t0\t+\n")
    listed = pd.read_csv(validate(files)["datadocs"] / "set_aside.tsv", sep="\t")
    assert listed[["record", "problem"]].to_numpy().tolist() == [
        ["line 401", "in no transcript of the target's kind"]
    ]


def test_mixed_lengths_are_named(files):
    windows = {f"w{i}": (t := random_text(20 + i % 2 * 30, i)) + "A" + t[::-1] for i in range(40)}
    write_fasta(files / "positives.fa", windows)
    with pytest.raises(ModsiteError, match=r"record 1: wrong length.*are (41, 101|101, 41)"):
        validate(files, WINDOWS)


def test_five_rows_are_too_few(files):
    lines = (files / "positives.fa").read_text().splitlines(keepends=True)
    (files / "positives.fa").write_text("".join(lines[:10]))
    with pytest.raises(ModsiteError, match="5 usable positive examples to train on; 10 are needed"):
        Steps(make_target(data=WINDOWS), files, files / "out").validate()


def test_one_class_is_refused(files):
    with pytest.raises(ModsiteError, match="0 usable negative examples"):
        validate(files, {**WINDOWS, "files": WINDOWS["files"][:1]})
