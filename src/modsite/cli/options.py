"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

Targets = Annotated[
    list[str] | None,
    Option("--target", "-t", metavar="NAME", help="Only this target; repeat for more."),
]
OneTarget = Annotated[
    str | None, Option("--target", "-t", metavar="NAME", help="Needed if there are several.")
]
Models = Annotated[
    str | None,
    Option(
        "--models",
        metavar="SOURCE",
        help="'registry', a models:/ address or a folder. Default: the shipped yeast models.",
    ),
]
Intensities = Annotated[
    Path | None, Option(help="A number for each probe. A .sorted file of probes needs none.")
]
Genome = Annotated[Path | None, Option(help="The genome, as FASTA.")]
Annotation = Annotated[Path | None, Option(help="Its transcripts, as GTF or GFF3.")]
