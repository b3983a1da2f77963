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

targets:
  psi:
    data:
      <<: &yeast
        kind: site
        genome: genome/Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz
        annotation: genome/Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz
        credit: >-
          Sites from Ao et al., BMC Biology 23:272 (2025), who drew on RMBase v2.0, RMDisease v2.0
          and the literature. S. cerevisiae genome R64-1-1 and annotation from SGD and Ensembl 96.
      motif: U
      files:
        - {path: ymodpred/Pse-train.fasta}
        - {path: ymodpred/Pse-test.fasta, role: test}
    preprocess:
      unsure_in_trna: [-19] # Position 55, which is pseudouridine in nearly every tRNA.
    tune:
      space:
        sitenet:
          reach: [8, 12]
          triplets: true
          hairpins: false
          dropout: [0.5, 0.3]
          l2_hidden: {low: 0.002, high: 0.008, log: true}
          epochs: [40, 60]
  m1A:
    data:
      <<: *yeast
      motif: A
      files:
        - {path: ymodpred/m1A-train.fasta}
        - {path: ymodpred/m1A-test.fasta, role: test}
  m5C:
    data:
      <<: *yeast
      motif: C
      files:
        - {path: ymodpred/m5C-train.fasta}
        - {path: ymodpred/m5C-test.fasta, role: test}
  f5C:
    data:
      <<: *yeast
      motif: C
      files:
        - {path: ymodpred/f5C_train.fasta}
        - {path: ymodpred/f5C-test.fasta, role: test}
    tune:
      space:
        sitenet: {hairpins: true}
  m6A:
    data:
      <<: *yeast
      motif: RRACH
      credit: >-
        Sites from Wang et al., MTDeepM6A-2S. S. cerevisiae genome R64-1-1 and annotation from SGD
        and Ensembl 96.
      files:
        - {path: m6a/pos_train_hr.fasta, label: positive}
        - {path: m6a/neg_train_hr.fasta, label: negative}
        - {path: m6a/p_testgac601.fasta, label: positive, role: weak}
        - {path: m6a/p_testaac601.fasta, label: positive, role: weak}
        - {path: m6a/n_testgac601.fasta, label: negative, role: weak}
        - {path: m6a/n_testaac601.fasta, label: negative, role: weak}
    preprocess:
      heldout_chromosomes: [II, XI]
      match_centre: 3
    tune:
      space:
        sitenet:
          reach: [6, 10]
          words: true
          word_reach: [150, 200]
          hairpins: false
          l2_linear: {low: 0.008, high: 0.03, log: true}
          l2_hidden: {low: 0.003, high: 0.008, log: true}
          weak_weight: [0.0, 0.02]
          epochs: [10, 15]

  # The published test sets of the tRNA modifications are copies of their training sets, so the
  # files are pooled and split by tRNA family.
  D:
    data:
      <<: *yeast
      motif: U
      rna: tRNA
      files:
        - {path: ymodpred/D_train.fasta}
        - {path: ymodpred/D_test.fasta}
    preprocess:
      <<: &trna_rows {negatives_per_site: 100, null_size: 500000}
      unsure_in_trna: [14, 15, 16, 17, 18, 19, 20, 21, 22, -27] # The D-loop, and position 47.
    tune: &trna_search
      trials: 4
      space:
        sitenet:
          reach: [20, 12]
          context: false
          triplets: false
          hairpins: true
          trna: true
          hidden: 15
          dropout: 0.2
          l2_linear: {low: 0.002, high: 0.01, log: true}
          l2_hidden: {low: 0.001, high: 0.005, log: true}
          epochs: 100
          learning_rate: 0.02
          negative_ratio: 20
          background_margin: 10
    gate: &trna_gate
      floors: {auroc: 0.8, auroc_low: 0.7}
  m5U:
    data:
      <<: *yeast
      motif: U
      rna: tRNA
      files:
        - {path: ymodpred/m5U_train.fasta}
        - {path: ymodpred/m5U_testing.fasta}
    preprocess: *trna_rows
    tune: *trna_search
    gate: *trna_gate
  m1G:
    data:
      <<: *yeast
      motif: G
      rna: tRNA
      files:
        - {path: ymodpred/m1G_train.fasta}
    preprocess: *trna_rows
    tune: *trna_search
    gate: *trna_gate
  m2G:
    data:
      <<: *yeast
      motif: G
      rna: tRNA
      files:
        - {path: ymodpred/m2G.fasta}
    preprocess: *trna_rows
    tune: *trna_search
    gate: *trna_gate
  m22G:
    data:
      <<: *yeast
      motif: G
      rna: tRNA
      files:
        - {path: ymodpred/m2_2G.fasta}
    preprocess: *trna_rows
    tune: *trna_search
    gate: *trna_gate
