import pytest
from support import random_text

from modsite.config import DataFile
from modsite.data.readers import read_examples, read_modified_sites
from modsite.errors import ModsiteError
from modsite.sequence.alphabet import encode
from modsite.sequence.reference import Reference

TABLES = {
    "x.csv": "sequence,label\nACG,1\nUUU,0\n",
    "semicolons.csv": "\ufeffID;Sequence;LABEL\r\na;ACG;true\r\n;;\r\nb;UUU;FALSE\r\n",
    "title.tsv": "My sites, 2026\n\nlabel\tseq\npositive\tACG\n\nNegative\tUUU\n",
    "quoted.csv": '"name","sequence","label"\n"a, b", "ACG", 1.0\n"c","UUU",0.0\n',
    "x.fa": ">Positive|1|training149\nACG\n>Negative|0|272\nUUU\n",
    "digits.fa": ">a|1\nACG\n>b label=0\nUUU\n",
}


@pytest.mark.parametrize("name", TABLES)
def test_labelled_examples_in_any_form(tmp_path, name):
    (tmp_path / name).write_text(TABLES[name], newline="")
    found = read_examples(tmp_path / name, DataFile(path=name))
    assert [(each.label, each.text.strip()) for each in found] == [(1, "ACG"), (0, "UUU")]


def test_a_header_that_contradicts_its_file_gives_no_label(tmp_path):
    (tmp_path / "x.fa").write_text(">a\nACG\n>Negative|0|1\nUUU\n")
    found = read_examples(tmp_path / "x.fa", DataFile(path="x.fa", label="positive"))
    assert [each.label for each in found] == [1, None]


def test_bedrmod_is_filtered_by_modification_in_any_spelling(tmp_path):
    rows = [("Y", 50), ("m6A", 40), ("pse", 10), ("Y", 0)]
    lines = [
        f"I\t{i}\t{i + 1}\t{n}\t0\t+\t{i}\t{i + 1}\t0,0,0\t9\t{f}\n"
        for i, (n, f) in enumerate(rows)
    ]
    path = tmp_path / "x.bed"
    path.write_text("#fileformat=bedRModv1.8\n" + "".join(lines))
    arguments = path, DataFile(path="x.bed")
    reference = Reference({"I": encode(random_text(20))})
    assert [site.position for site in read_modified_sites(*arguments, "psi", reference)] == [0, 2]
    with pytest.raises(ModsiteError, match="holds no m5C sites, only Y, m6A, pse"):
        read_modified_sites(*arguments, "m5C", reference)
