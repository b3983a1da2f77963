"""Reads and probes: FASTA, FASTQ, or a sequence on each line with an optional count after it."""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import TypeVar

import numpy as np

from modsite.errors import ModsiteError
from modsite.files import StrPath, display_name, open_text
from modsite.sequence.fasta import Record, parse_pieces, whole_records

_HEADINGS = ("sequence", "sequences", "seq", "read", "reads", "probe", "probes")
_SEPARATORS = str.maketrans(',;"', "   ")
_BATCH = 1 << 16
_T = TypeVar("_T")


def read_reads(path: StrPath) -> Iterator[Record]:
    """The format is told by the first line. Counts and qualities are passed over."""
    name = display_name(path)
    with open_text(path) as text:
        rest = dropwhile(lambda line: not line.strip() or line.startswith(("#", ";")), text)
        first = next(rest, "").lstrip()
        lines = chain([first], rest)
        if first.startswith(">"):
            records = whole_records(parse_pieces(lines, name))
        else:
            records = _fastq(lines, name) if first.startswith("@") else _listed(lines, name)
        if (record := next(records, None)) is None:
            raise ModsiteError(f"{name}: holds no sequences")
        yield record
        yield from records


def _fastq(lines: Iterator[str], name: str) -> Iterator[Record]:
    headers = (line for line in lines if not line.isspace())
    for number, header in enumerate(headers, 1):
        text, plus, quality = (next(lines, "").strip() for _ in range(3))
        if not (header.startswith("@") and plus.startswith("+") and len(text) == len(quality)):
            raise ModsiteError(
                f"{name}, record {number}: not four lines of FASTQ; is it cut short?"
            )
        yield Record(name, number, header[1:].strip(), text)


def _listed(lines: Iterator[str], name: str) -> Iterator[Record]:
    number = 0
    for line in lines:
        fields = line.translate(_SEPARATORS).split()
        if fields and fields[0][0] != "#" and (number or fields[0].lower() not in _HEADINGS):
            number += 1
            if len(fields) > 1 and fields[1].isalpha():
                raise ModsiteError(
                    f"{name}, record {number}: {fields[1][:20]!r} follows the sequence, where only "
                    "a number may"
                )
            yield Record(name, number, "", fields[0])


def even_sample(items: Iterable[_T], size: int) -> list[_T]:
    """Each has the same chance, and no more than `size` are held. It repeats for the same input."""
    remaining, rng = iter(items), np.random.default_rng(0)
    kept = list(islice(remaining, size))
    seen = size
    while batch := list(islice(remaining, _BATCH)):
        slots = rng.integers(np.arange(seen, seen + len(batch)) + 1)
        seen += len(batch)
        for at in np.flatnonzero(slots < size).tolist():
            kept[slots[at]] = batch[at]
    return kept
