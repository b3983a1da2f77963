"""The table and the report that end a run."""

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


def end_run(workspace: Path, targets: list[str]) -> None:
    from modsite.steps.overview import overview

    _print_results(workspace, targets)
    reports = {target: output(workspace, "report", target) for target in targets}
    failed = [
        t
        for t in targets
        if not (reports[t].exists() and output(workspace, "register", t).exists())
    ]
    if len(failed) < len(targets):
        page = output(workspace, "report.html")
        overview([reports[target] for target in targets if target not in failed], page, failed)
        say(f"The report is {page}")


def _print_results(workspace: Path, targets: list[str]) -> None:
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
