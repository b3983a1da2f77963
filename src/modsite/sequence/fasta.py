"""FASTA, read as a stream."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple, TextIO

from modsite.errors import ModsiteError
from modsite.files import StrPath, display_name, open_text
from modsite.sequence.alphabet import Codes, encode

PIECE = 1 << 18


class Record(NamedTuple):
    """A record, or a piece of one. `number` counts from 1 and tells repeated IDs apart."""

    file: str
    number: int
    header: str
    text: str

    @property
    def id(self) -> str:
        return self.header.split(maxsplit=1)[0] if self.header else f"record{self.number}"

    @property
    def where(self) -> str:
        return f"{self.file}, record {self.number} ({self.id[:60]!r})"

    def encode(self) -> Codes:
        try:
            return encode(self.text)
        except ValueError as error:
            raise ModsiteError(f"{self.where}: {error}") from None


def parse_pieces(text: Iterable[str], name: str) -> Iterator[Record]:
    """Each record as one or more consecutive pieces, so that none is ever held whole."""
    number, header, size = 0, "", 0
    lines: list[str] = []

    def piece() -> Record:
        return Record(name, number, header, "".join(lines))

    for line in text:
        # Files joined with `cat` keep a byte-order mark before each first header.
        line = line.lstrip(" \t\ufeff")
        if line.startswith(">"):
            if number:
                yield piece()
            number, header, lines, size = number + 1, line[1:].strip(), [], 0
        elif line.startswith((";", "#")):
            continue
        elif number:
            lines.append(line)
            size += len(line)
            if size >= PIECE:
                yield piece()
                lines, size = [], 0
        elif line.strip():
            raise ModsiteError(
                f"{name}: not FASTA in UTF-8: a '>' header must come before {line.strip()[:20]!r}"
            )
    if not number:
        raise ModsiteError(f"{name}: holds no sequences")
    yield piece()


def short_lines(text: TextIO) -> Iterator[str]:
    """A line that holds a whole chromosome comes in parts."""
    return iter(partial(text.readline, PIECE), "")


def read_pieces(path: StrPath) -> Iterator[Record]:
    with open_text(path) as text:
        yield from parse_pieces(short_lines(text), display_name(path))


def read_fasta(path: StrPath) -> Iterator[Record]:
    """Whole records, in order. Empty records and repeated IDs are kept."""
    return whole_records(read_pieces(path))


def whole_records(pieces: Iterable[Record]) -> Iterator[Record]:
    for _, group in groupby(pieces, key=lambda piece: piece.number):
        own = list(group)
        yield own[0]._replace(text="".join(piece.text for piece in own))
