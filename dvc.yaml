# Every stage calls one step of modsite. `plan` writes a file for each target and step, with its
# settings and the hashes of its code and sources, and each stage depends on its own.
vars:
  - step: PATH="$PATH:.venv/bin" modsite step

stages:
  plan:
    cmd: ${step} plan
    always_changed: true
    params:
      - params.yaml:
    outs:
      - outputs/plan: {cache: false}

  fetch:
    foreach: ${targets}
    do:
      cmd: ${step} fetch ${key}
      deps:
        - outputs/plan/${key}/fetch.json
      outs:
        - outputs/fetch/${key}

  ingest:
    foreach: ${targets}
    do:
      cmd: ${step} ingest ${key}
      deps:
        - outputs/plan/${key}/ingest.json
        - outputs/fetch/${key}
      outs:
        - outputs/ingest/${key}

  validate:
    foreach: ${targets}
    do:
      cmd: ${step} validate ${key}
      deps:
        - outputs/plan/${key}/validate.json
        - outputs/ingest/${key}
      outs:
        - outputs/validate/${key}
        - outputs/datadocs/${key}

  preprocess:
    foreach: ${targets}
    do:
      cmd: ${step} preprocess ${key}
      deps:
        - outputs/plan/${key}/preprocess.json
        - outputs/validate/${key}
      outs:
        - outputs/preprocess/${key}

  tune:
    foreach: ${targets}
    do:
      cmd: ${step} tune ${key}
      deps:
        - outputs/plan/${key}/tune.json
        - outputs/preprocess/${key}
      outs:
        - outputs/tune/${key}

  train:
    foreach: ${targets}
    do:
      cmd: ${step} train ${key}
      deps:
        - outputs/plan/${key}/train.json
        - outputs/preprocess/${key}
        - outputs/tune/${key}/recipe.json
      outs:
        - outputs/train/${key}

  evaluate:
    foreach: ${targets}
    do:
      cmd: ${step} evaluate ${key}
      deps:
        - outputs/plan/${key}/evaluate.json
        - outputs/preprocess/${key}
        - outputs/train/${key}
      outs:
        - outputs/evaluate/${key}/bundle
        - outputs/evaluate/${key}/judged.parquet
        - outputs/evaluate/${key}/summary.json
        - outputs/evaluate/${key}/roc.png
        - outputs/evaluate/${key}/pr.png
        - outputs/evaluate/${key}/losses.png
      metrics:
        - outputs/evaluate/${key}/metrics.json
      plots:
        - outputs/evaluate/${key}/roc.csv: {x: fpr, y: tpr, title: "${key}: ROC"}
        - outputs/evaluate/${key}/pr.csv: {x: tpr, y: precision, title: "${key}: precision"}

  # The registry can change behind DVC's back, so these are never cached. They are safe to repeat.
  gate:
    foreach: ${targets}
    do:
      cmd: ${step} gate ${key}
      always_changed: true
      deps:
        - outputs/evaluate/${key}/summary.json
        - outputs/evaluate/${key}/bundle
      outs:
        - outputs/gate/${key}: {cache: false}

  register:
    foreach: ${targets}
    do:
      cmd: ${step} register ${key}
      always_changed: true
      deps:
        - outputs/gate/${key}
      outs:
        - outputs/register/${key}: {cache: false}

  explain:
    foreach: ${targets}
    do:
      cmd: ${step} explain ${key}
      deps:
        - outputs/plan/${key}/explain.json
        - outputs/preprocess/${key}
        - outputs/evaluate/${key}/bundle
      outs:
        - outputs/explain/${key}

  # This does only what a target's `compare` settings ask for.
  compare:
    foreach: ${targets}
    do:
      cmd: ${step} compare ${key}
      deps:
        - outputs/plan/${key}/compare.json
        - outputs/preprocess/${key}
        - outputs/evaluate/${key}/bundle
      outs:
        - outputs/compare/${key}

  report:
    foreach: ${targets}
    do:
      cmd: ${step} report ${key}
      deps:
        - outputs/plan/${key}/report.json
        - outputs/tune/${key}
        - outputs/explain/${key}
        - outputs/compare/${key}
        - outputs/gate/${key}
      outs:
        - outputs/report/${key}: {cache: false}

  summary:
    cmd: ${step} summary
    always_changed: true
    deps:
      - outputs/register
      - outputs/report
