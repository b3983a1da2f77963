"""Reading text as users save it, and writing outputs whole or not at all."""

import errno
import hashlib
import io
import json
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from xopen import xopen

from modsite.errors import ModsiteError

StrPath = str | os.PathLike[str]


def display_name(path: StrPath) -> str:
    return "standard input" if path == "-" else str(path)


def decoded(stream: BinaryIO) -> TextIO:
    return io.TextIOWrapper(stream, "utf-8-sig", errors="backslashreplace")


@contextmanager
def open_text(path: StrPath) -> Iterator[TextIO]:
    """Open a plain or compressed text file; `-` is standard input."""
    try:
        with decoded(xopen(path, "rb", threads=0)) as text:
            yield text
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise ModsiteError(f"{display_name(path)}: cannot be read: {cause}") from error


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path, to become a file or folder that replaces `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".partial-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]}-"
    for left_by_a_kill in path.parent.glob(f"{prefix}*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    try:
        with tempfile.TemporaryDirectory(prefix=prefix, dir=path.parent) as scratch:
            draft = Path(scratch) / path.name
            yield draft
            if draft.is_dir() and path.is_dir():
                shutil.move(path, f"{draft}.old")
            draft.replace(path)
    except OSError as error:
        if error.errno == errno.ENOSPC or prefix in str(error.filename):
            error.filename = str(path)
        raise


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    with atomic(path) as draft:
        draft.mkdir()
        yield draft


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only once it is whole, compressed by its suffix."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as pipe_or_device:
            yield pipe_or_device
    else:
        with atomic(path.resolve()) as draft, xopen(draft, "wb", threads=0) as file:
            yield file


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def as_cell(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula or a quotation."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", '"')) else text


def say(message: str) -> None:
    """Progress and summaries go to standard error. Control characters in them stay text."""
    shown = (c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message)
    print("".join(shown), file=sys.stderr, flush=True)
