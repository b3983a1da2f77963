# What `modsite add` gives a target, by its data.
trna:
  preprocess: {negatives_per_site: 100, null_size: 500000}
  tune:
    trials: 4
    space:
      sitenet:
        reach: [20, 12]
        context: false
        triplets: false
        hairpins: true
        words: false
        trna: true
        hidden: 15
        dropout: 0.2
        l2_linear: {low: 0.002, high: 0.01, log: true}
        l2_hidden: {low: 0.001, high: 0.005, log: true}
        epochs: 100
        learning_rate: 0.02
        negative_ratio: 20
        background_margin: 10
  gate:
    floors: {auroc: 0.8, auroc_low: 0.7}
peaks:
  tune:
    space:
      sitenet: {reach: [3, 8], words: true, triplets: false, hairpins: false}
reads:
  tune:
    space: {sitenet: null, ymodpred: null, affinity: {}}
  # Telling reads from their shuffles rewards a library's artefacts, which this model leaves out.
  gate: {baseline_slack: 0.2}
