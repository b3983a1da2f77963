"""A page that needs no other file: sections of blocks, each with text, pictures and a table."""

import base64
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

import jinja2

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLOCKS = "blocks.json"


class Block(TypedDict):
    title: str
    text: str
    pictures: list[str]
    """PNG, in base 64."""
    table: list[list[str]]
    """The first row is the heading."""


def block(
    title: str,
    text: str = "",
    pictures: "Sequence[Figure | Path]" = (),
    rows: Sequence[Mapping[Any, Any]] = (),
) -> Block:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    table = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    return Block(
        title=title,
        text=text,
        pictures=[base64.b64encode(_png(each)).decode() for each in pictures],
        table=[[_cell(value) for value in row] for row in table] if rows else [],
    )


def _png(picture: "Figure | Path") -> bytes:
    if isinstance(picture, Path):
        return picture.read_bytes()
    picture.savefig(drawn := io.BytesIO(), format="png")
    return drawn.getvalue()


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2g}" if 0 < abs(value) < 0.01 else f"{value:.3f}"
    return str(value)


def write_page(path: Path, title: str, sections: Mapping[str, Sequence[Block]]) -> None:
    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    path.write_text(template.render(title=title, sections=sections), encoding="utf-8")
