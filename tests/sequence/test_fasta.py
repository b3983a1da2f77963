import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modsite.errors import ModsiteError
from modsite.sequence.alphabet import decode, encode, matches, reverse_complement
from modsite.sequence.fasta import read_fasta

CLEAN = b">a first\nACGUACGU\n>b\nGGCC\n"
SAVED = {
    "lower case": b">a first\nacguacgu\n>b\nggcc\n",
    "DNA": CLEAN.replace(b"U", b"T"),
    "wrapped": b">a first\nACG\nUAC\nGU\n>b\nGGCC",
    "CRLF": CLEAN.replace(b"\n", b"\r\n"),
    "CR": CLEAN.replace(b"\n", b"\r"),
    "byte-order mark": b"\xef\xbb\xbf" + CLEAN,
    "blank lines": b"\n" + CLEAN.replace(b"\n", b"\n\n"),
    "trailing spaces": CLEAN.replace(b"\n", b" \t\n"),
    "gaps": b">a first\nAC--GUAC.GU\n>b\n-GGCC-\n",
    "gzip": gzip.compress(CLEAN),
    "bgzip": gzip.compress(CLEAN[:12]) + gzip.compress(CLEAN[12:]) + gzip.compress(b""),
    "header with > and accents": CLEAN.replace(b"first", "G>A é".encode()),
    "Latin-1 header": CLEAN.replace(b"first", "é".encode("latin-1")),
}


def read(path, content):
    path.write_bytes(content)
    return [(record.id, decode(record.encode())) for record in read_fasta(path)]


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, form):
    assert read(tmp_path / "x.fa", SAVED[form]) == [("a", "ACGUACGU"), ("b", "GGCC")]


def test_repeated_ids_empty_records_and_ambiguity_codes_are_kept(tmp_path):
    found = read(tmp_path / "x.fa", b">a\nARYN\n>a\n>a\nC\n")
    assert found == [("a", "ANNN"), ("a", ""), ("a", "C")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "x.fa: holds no sequences"),
        (b"ACGU\n", "x.fa: not FASTA.*header must come before 'ACGU'"),
        (b">a\nACGU\n>p\nMKLEF\n", r"x.fa, record 2 \('p'\): 'L' .* protein"),
        (gzip.compress(CLEAN * 100)[:-20], "x.fa: cannot be read"),
        (CLEAN.decode().encode("utf-16"), "x.fa: not FASTA in UTF-8"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, content, message):
    with pytest.raises(ModsiteError, match=message):
        read(tmp_path / "x.fa", content)


@given(st.text("ACGUN", max_size=60))
def test_reverse_complement_and_motifs_agree_with_text(text):
    codes = encode(text)
    assert decode(reverse_complement(codes)) == text[::-1].translate(str.maketrans("ACGU", "UGCA"))
    expected = [
        2 <= i < len(text) - 2
        and all(
            b in ok for b, ok in zip(text[i - 2 :], ["AG", "AG", "A", "C", "ACU"], strict=False)
        )
        for i in range(len(text))
    ]
    assert matches(codes, "RRACH").tolist() == expected
