"""One page for a whole run: its targets side by side, then each one's own report."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from modsite.evaluation.curves import AXES, draw_curves
from modsite.explain.page import block, write_page
from modsite.files import atomic, read_json


def overview(reports: Sequence[Path], out: Path, failed: Sequence[str] = ()) -> None:
    sections = {
        each["row"]["target"]: each for each in (read_json(r / "section.json") for r in reports)
    }
    rows = [each["row"] for each in sections.values()]
    rows += [{"target": name, "verdict": "failed"} for name in failed]
    compared = any(len(each["curves"]) > 1 for each in sections.values())
    text = "Columns named for an architecture hold its AUROC." if compared else ""
    blocks = [block("Targets", text, rows=rows)]
    for model in dict.fromkeys(model for each in sections.values() for model in each["curves"]):
        curves = {
            t: each["curves"][model] for t, each in sections.items() if model in each["curves"]
        }
        figure = Figure(figsize=(10, 4.4), layout="constrained")
        for axes, name in zip(figure.subplots(1, 2), AXES, strict=True):
            draw_curves(axes, name, curves, name.upper())
        blocks.append(block("The chosen models" if model == "chosen" else model, pictures=[figure]))
    with atomic(out) as draft:
        own = {target: each["blocks"] for target, each in sections.items()}
        write_page(draft, "modsite: report of a run", {"All targets": blocks} | own)
