"""Labelled examples from FASTA, tables, BED and bedRMod. Judging them is left to validation."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from modsite.config import DataFile
from modsite.errors import ModsiteError
from modsite.files import open_text
from modsite.sequence.bed import BedSite, read_sites
from modsite.sequence.fasta import read_fasta
from modsite.sequence.modifications import lookup, name_key
from modsite.sequence.reference import Reference

_LABELS = {
    **dict.fromkeys(("1", "1.0", "true", "yes", "pos", "positive"), 1),
    **dict.fromkeys(("0", "0.0", "false", "no", "neg", "negative"), 0),
}
_LABEL_WORD = re.compile(r"(?:^|[|\s_])(positive|negative)(?![a-z])|label=(\w+)", re.IGNORECASE)
_SEQUENCE_COLUMNS = ("sequence", "sequences", "seq", "window")
_LABEL_COLUMNS = ("label", "labels", "class")
_BY_HALVES = {"train_all": None, "testing_all": "test"}
_NAME_COLUMNS = ("sequence_id", "id", "name")


class Example(NamedTuple):
    record: str
    """Where in its file, as in 'line 3'."""
    name: str
    label: int | None
    text: str
    role: str | None = None
    """Where the file itself says that it is for testing."""


def file_format(path: Path) -> Literal["bed", "table", "fasta"]:
    suffix = Path(re.sub(r"\.(gz|bgz|bz2|xz)$", "", path.name.lower())).suffix
    if suffix in (".bed", ".bedrmod"):
        return "bed"
    return "table" if suffix in (".csv", ".tsv", ".tab") else "fasta"


def read_examples(path: Path, file: DataFile) -> Iterator[Example]:
    """A label of None is one that is missing or unreadable, or that contradicts the file's."""
    given = _LABELS[file.label] if file.label else None
    if file_format(path) == "table":
        try:
            yield from _table(path, given)
        except csv.Error as error:
            raise ModsiteError(f"{path}: {error}; is a quotation mark left open?") from None
        return
    for record in read_fasta(path):
        stated = [_LABELS.get("".join(word).lower()) for word in _LABEL_WORD.findall(record.header)]
        fields = record.header.split("|")
        if given is None and len(fields) > 1 and (digit := fields[1].strip()) in ("0", "1"):
            stated.append(int(digit))
        yield Example(f"record {record.number}", record.id, _agreed(given, stated), record.text)


def _agreed(given: int | None, stated: list[int | None]) -> int | None:
    labels = {*stated} if given is None else {given, *stated}
    return labels.pop() if len(labels) == 1 else None


def _table(path: Path, given: int | None) -> Iterator[Example]:
    with open_text(path) as text:
        skipped, delimiter, columns = _find_header(text, path)
        rows = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
        if _BY_HALVES.keys() <= set(columns):
            numbered = [
                (skipped + rows.line_num, dict(zip(columns, r, strict=False))) for r in rows
            ]
            yield from _by_halves(numbered, path)
            return
        sequence, label, name = (
            next((columns.index(word) for word in words if word in columns), None)
            for words in (_SEQUENCE_COLUMNS, _LABEL_COLUMNS, _NAME_COLUMNS)
        )
        if label is None and given is None:
            raise ModsiteError(f"{path}, line {skipped}: the header has no 'label' column")
        for row in rows:
            cells: dict[int | None, str] = dict(enumerate(cell.strip() for cell in row))
            if any(cells.values()):
                where = f"line {skipped + rows.line_num}"
                stated = [] if label is None else [_LABELS.get(cells.get(label, "").lower())]
                labelled = _agreed(given, stated)
                yield Example(where, cells.get(name, ""), labelled, cells.get(sequence, ""))


def _by_halves(rows: list[tuple[int, dict[str, str]]], path: Path) -> Iterator[Example]:
    """The layout of the published m6A reader windows: each column's first half is positive."""
    for column, role in _BY_HALVES.items():
        cells = [(line, row.get(column, "").strip()) for line, row in rows]
        filled = [(line, text) for line, text in cells if text not in ("", "NA")]
        if len(filled) % 2:
            raise ModsiteError(f"{path}: {column} has {len(filled)} rows, so it has no first half")
        for at, (line, text) in enumerate(filled):
            yield Example(f"line {line}, {column}", "", int(at < len(filled) / 2), text, role)


def _find_header(text: Iterator[str], path: Path) -> tuple[int, str, list[str]]:
    for number, line in enumerate(text, 1):
        delimiter = max("\t;,", key=line.count)
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        columns = [cell.strip().lower() for cell in cells]
        if set(columns) & set(_SEQUENCE_COLUMNS) or _BY_HALVES.keys() <= set(columns):
            return number, delimiter, columns
    raise ModsiteError(f"{path}: no header line with a 'sequence' column (is the file UTF-8?)")


def read_modified_sites(
    path: Path, file: DataFile, target: str, reference: Reference
) -> list[BedSite]:
    """A file that names modifications is cut down to the target's, or to `file.modification`."""
    with open_text(path) as text:
        heading = "".join(takewhile(lambda line: line.startswith("#") or not line.strip(), text))
    declared = re.search("modification_names=(.*)", heading)
    meaning: dict[str, str] = (
        dict(re.findall(r"([^,:]+):([^:]+):\w", declared[1])) if declared else {}
    )
    is_bedrmod = "bedrmod" in f"{heading} {path.name}".lower()

    def modification(site: BedSite) -> str:
        # bedRMod may add attributes after a comma, but m2,2G has a comma of its own.
        name = site.name if lookup(site.name) else site.name.partition(",")[0]
        return meaning.get(name, name)

    sites = [s for s in read_sites(path, reference) if not (is_bedrmod and s.unmodified)]
    names = sorted({modification(site) for site in sites})
    if not (file.modification or is_bedrmod or any(map(lookup, names))):
        return sites
    wanted = file.modification or (names[0] if len(names) == 1 and not lookup(target) else target)
    kept = [site for site in sites if name_key(modification(site)) == name_key(wanted)]
    if not kept:
        raise ModsiteError(
            f"{path}: holds no {wanted} sites, only {', '.join(names[:10]) or 'unmodified ones'}; "
            "say which modification is meant"
        )
    return kept
