# Which sequences does a protein bind? Put the files named below in rbp/, or `modsite add` your own.
seed: 0
profile: cpu

tune:
  space:
    affinity: {}

gate:
  floors: {auroc: 0.55, auroc_low: 0.52}
  # Telling reads from their shuffles rewards a library's artefacts, which `affinity` leaves out.
  # A target with probes is compared with the baseline on those instead, with no slack.
  baseline_slack: 0.2

profiles:
  cpu: {}
  # The published network, and the space that it was searched over.
  network:
    tune:
      trials: 12
      space:
        affinity: null
        rbns_cnn:
          narrow: [6, 4, 5]
          middle: [8, 7]
          wide: [10, 9]
          epochs: {low: 1, high: 5}
          max_positives: [1000000, 100000, 10000, 1000]

targets:
  RBFOX2:
    data:
      kind: reads
      window: 21
      credit: RNA Bind-n-Seq reads from the rKATS repository.
      files:
        - {path: rbp/RBFOX2_bound.seq.gz, label: positive}
        - {path: rbp/RBFOX2_input.seq.gz, label: negative}
  RBFOX3:
    data:
      kind: reads
      window: 21
      credit: RNA Bind-n-Seq reads from the test data of the Burge lab's RBNS_pipeline.
      files:
        - {path: rbp/RBFOX3_20nM.seq.gz, label: positive}
        - {path: rbp/RBFOX3_1300nM.seq.gz, label: positive}
        - {path: rbp/RBFOX3_input.seq.gz, label: negative}

  # HTR-SELEX reads of unnamed proteins. Each target has the number of its RNAcompete intensities.
  RBP7:
    data:
      <<: &selex
        kind: reads
        window: 41
        reads: {reverse_complement: true}
        credit: HTR-SELEX reads and RNAcompete intensities from a course of Y. Orenstein.
      files: [{path: rbp/selex_RBP7_4.txt.gz}]
      probes:
        sequences: &probes rbp/RNAcompete_sequences.txt.gz
        intensities: rbp/intensities_RBP7.txt.gz
  RBP4:
    data:
      <<: *selex
      files: [{path: rbp/selex_RBP6_4.txt.gz}]
      probes: {sequences: *probes, intensities: rbp/intensities_RBP4.txt.gz}
  RBP8:
    data:
      <<: *selex
      files: [{path: rbp/selex_RBP9_4.txt.gz}]
      probes: {sequences: *probes, intensities: rbp/intensities_RBP8.txt.gz}
  RBP13:
    data:
      <<: *selex
      files: [{path: rbp/selex_RBP14_4.txt.gz}]
      probes: {sequences: *probes, intensities: rbp/intensities_RBP13.txt.gz}
