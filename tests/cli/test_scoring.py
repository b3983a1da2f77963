import gzip
import io
import subprocess
import sys

import pandas as pd
import pytest
from support import cli, random_text, refusal, write_fasta

import modsite


def table(text):
    return pd.read_csv(io.StringIO(text), sep="\t")


@pytest.fixture
def fasta(tmp_path):
    records = [("=1+1", random_text(3000)), ("b", random_text(900, 1)), ("b", random_text(900, 2))]
    return write_fasta(tmp_path / "x.fa", records)


def test_the_command_writes_what_python_returns_and_ids_stay_text(fasta):
    done = cli("scan", "-", "-t", "m5C", "-t", "m2,2g", "--all", input=fasta.read_text())
    rows, expected = table(done.stdout), modsite.scan(fasta, targets=["m5C", "m22G"], all=True)
    assert " ".join(rows) == "sequence_id position base target score p_value called model note"
    assert rows.score.tolist() == pytest.approx(expected.score.tolist(), rel=1e-6)
    assert rows.called.equals(expected.called) and "\ttrue\t" in done.stdout
    assert (
        set(rows.sequence_id) == {"'=1+1", "b"} and rows.note.iloc[-1] == "record 3 repeats this ID"
    )
    assert "by chance" in done.stderr


def test_max_p_top_and_bed(fasta, tmp_path):
    every = modsite.scan(fasta, targets="psi", all=True)
    cli("scan", fasta, "-t", "psi", "--max-p", 0.2, "--top", 5, "-o", tmp_path / "out.bed.gz")
    with gzip.open(tmp_path / "out.bed.gz", "rt") as file:
        bed = [line.split() for line in file]
    assert [line[1:] for line in bed] == [
        [str(row.position - 1), str(row.position), "psi", str(round(1000 * row.score)), "+"]
        for row in every.nlargest(5, "score").itertuples()
    ]
    assert len(modsite.scan(fasta, targets="psi", max_p=0.2)) == (every.p_value <= 0.2).sum()


def test_predict_writes_a_row_for_every_record(tmp_path):
    records = [("a", "GGCGG"), ("a", "GGAGG"), ("even", "GCCG"), ("empty", ""), ("n", "ANA")]
    rows = table(cli("predict", write_fasta(tmp_path / "x.fa", records), "-t", "m5C").stdout)
    assert rows.score.notna().tolist() == [True, False, False, False, False]
    assert rows.note[1:].tolist() == [
        "the centre is A, not C",
        "4 nt has no middle base",
        "the record is empty",
        "the centre is N, not C",
    ]


def test_bad_input_is_one_line_and_leaves_the_old_output(fasta, tmp_path):
    (tmp_path / "out.tsv").write_text("earlier results")
    fasta.write_text(f">long\n{random_text(400_000)}\n>protein\nMKLEF\n")
    assert "x.fa, record 2 ('protein')" in refusal(
        "scan", fasta, "-t", "D", "-o", tmp_path / "out.tsv"
    )
    assert (tmp_path / "out.tsv").read_text() == "earlier results"
    assert "is an input" in refusal("scan", fasta, "-o", fasta)
    assert "no target 'm7G'" in refusal("scan", fasta, "-t", "m7G")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["out.tsv", "x.fa"]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"torch", "numpy", "pydantic"}),
        (["scan", "-"], {"mlflow", "ray", "dvc", "great_expectations", "sklearn", "scipy"}),
    ],
)
def test_a_command_imports_only_what_it_uses(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "modsite", *arguments]
    done = subprocess.run(command, input=">a\nACGU\n", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported and not imported & unwanted
