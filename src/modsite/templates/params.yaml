# A target's own seed, preprocess, tune and gate settings override the profile's, which override
# these. docs/configuration.md lists every key.
seed: 0
profile: cpu

tune:
  trials: 8
  # A list is a choice, {low, high} a range and a single value fixed. The first trial takes the
  # first of each list and the middle of each range.
  space:
    sitenet:
      reach: [20, 8]
      context: true
      triplets: [false, true]
      hairpins: [false, true]
      words: [false, true]
      hidden: 31
      dropout: [0.2, 0.5]
      l2_linear: {low: 0.015, high: 0.17, log: true}
      l2_hidden: {low: 0.004, high: 0.025, log: true}
      epochs: [20, 40]

gate:
  floors:
    auroc: 0.55
    auroc_low: 0.52

profiles:
  cpu: {}
  gpu:
    tune:
      trials: 60
      concurrent_trials: 4
      gpus_per_trial: 0.25
      space:
        ymodpred:
          kernel: [3, 5, 7]
          learning_rate: {low: 0.0003, high: 0.005, log: true}
          batch_size: 64
          negative_ratio: 1
          epochs: [30, 60]

targets: {}
