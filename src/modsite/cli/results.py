"""The table that ends a run."""

from pathlib import Path

from tabulate import tabulate

from modsite.files import read_json, say
from modsite.metrics.intervals import Estimate
from modsite.workspace import output

_HEADERS = [
    "target",
    "AUROC (95% interval)",
    "baseline",
    "Sn at 5%",
    "judged on",
    "verdict",
    "version",
]


def print_results(workspace: Path, targets: list[str]) -> None:
    lines, reasons = [], []
    for target in targets:
        file = output(workspace, "register", target) / "result.json"
        if not file.exists():
            lines.append([target, "", "", "", "", "failed", ""])
            continue
        result = read_json(file)
        metrics, champion = result["metrics"], result["champion"]
        version = str(result["version"] or "none")
        if champion and champion != result["version"]:
            version += f" (champion: {champion})"
        lines.append(
            [
                target,
                str(Estimate(**metrics["judged"]["auroc"])),
                f"{metrics['baseline']['auroc']['value']:.3f}",
                f"{metrics['judged']['sn_at_5pct']['value']:.2f}",
                f"{metrics['judged_on']}, {metrics['groups']} groups",
                result["outcome"],
                version,
            ]
        )
        reasons += [f"{target}: {result['reason']}"] if result["reason"] else []
    print(tabulate(lines, _HEADERS, disable_numparse=True), flush=True)
    for reason in reasons:
        say(reason)
