# Does an m6A reader bind this site? A target for each reader, transcript form and window length.
# Each file's `testing_All` column is held out, and training windows that overlap it are dropped.
seed: 0
profile: cpu

tune:
  trials: 6
  space:
    sitenet:
      reach: [3, 8]
      context: [false, true]
      words: true
      word_reach: 1000
      dropout: [0.3, 0.5]
      l2_linear: {low: 0.02, high: 0.3, log: true}
      l2_hidden: {low: 0.001, high: 0.02, log: true}
      batch_size: 64
      epochs: [20, 40]

# The paper's three models, each trained once and scored on the held-out rows.
compare:
  architectures: {cnn: {}, cnn_lstm: {}, svm: {}}

gate:
  floors: {auroc: 0.65, auroc_low: 0.55}

profiles:
  cpu: {}
  gpu:
    tune:
      trials: 40
      concurrent_trials: 4
      gpus_per_trial: 0.25
      space:
        cnn: &network
          l2: {low: 0.0001, high: 0.03, log: true}
          learning_rate: {low: 0.0002, high: 0.003, log: true}
        cnn_lstm: *network

targets:
  eif3a_full_251:
    data:
      <<: &windows
        kind: window
        motif: DRACH
        window: 251
        credit: Windows from Wu et al., doi 10.1145/3469678.3469706.
      form: full
      files: [{path: readers/eif3a_Full_125.csv}]
  # The paper's split as it comes, overlaps and all. It never becomes champion.
  eif3a_full_251_published:
    data: {<<: *windows, benchmark: published, form: full, files: [{path: readers/eif3a_Full_125.csv}]}
  eif3a_mature_251:
    data: {<<: *windows, files: [{path: readers/eif3a_Exon_125.csv}]}
  eif3a_mature_501:
    data: {<<: *windows, window: 501, files: [{path: readers/eif3a_Exon_250.csv}]}
  eif3a_mature_1001:
    only_in_profile: gpu
    data: {<<: *windows, window: 1001, files: [{path: readers/eif3a_Exon_500.csv}]}
  eif3a_mature_2001:
    only_in_profile: gpu
    data: {<<: *windows, window: 2001, files: [{path: readers/eif3a_Exon_1000.csv}]}
  ythdc2_full_251:
    data: {<<: *windows, form: full, files: [{path: readers/YTHDC2_Full_125.csv}]}
  ythdc2_mature_251:
    data: {<<: *windows, files: [{path: readers/YTHDC2_Exon_125.csv}]}
  ythdf3_full_251:
    data: {<<: *windows, form: full, files: [{path: readers/YTHDF3_Full_125.csv}]}
