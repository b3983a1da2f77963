# YModPred's own files and split, untouched. Its negatives come from elsewhere than its positives,
# and its tRNA test sets copy their training sets, so the gate never promotes these models.
seed: 0

tune:
  trials: 6
  space:
    sitenet:
      reach: [12, 8]
      triplets: [true, false]
      hairpins: true
      words: true
      codons: true
      hidden: 63
      dropout: [0.3, 0.5]
      l2_linear: {low: 0.1, high: 0.9, log: true}
      l2_hidden: {low: 0.005, high: 0.04, log: true}
      learning_rate: [0.0015, 0.015]
      batch_size: 128
      epochs: 25

gate:
  floors: {auroc: 0.55}

targets:
  psi:
    data:
      <<: &published
        kind: window
        benchmark: published
        credit: Windows from Ao et al., BMC Biology 23:272 (2025).
      motif: U
      files: [{path: ymodpred/Pse-train.fasta}, {path: ymodpred/Pse-test.fasta, role: test}]
  m1A:
    data:
      <<: *published
      motif: A
      files: [{path: ymodpred/m1A-train.fasta}, {path: ymodpred/m1A-test.fasta, role: test}]
  m5C:
    data:
      <<: *published
      motif: C
      files: [{path: ymodpred/m5C-train.fasta}, {path: ymodpred/m5C-test.fasta, role: test}]
    compare: {encodings: true, embedding: true}
  f5C:
    data:
      <<: *published
      motif: C
      files: [{path: ymodpred/f5C_train.fasta}, {path: ymodpred/f5C-test.fasta, role: test}]
  # The training file of m6A was not released, so this is five folds of its test file.
  m6A:
    data:
      <<: *published
      motif: RRACH
      credit: Windows from Wang et al., MTDeepM6A-2S.
      files:
        - {path: m6a/p_testgac601.fasta, label: positive}
        - {path: m6a/p_testaac601.fasta, label: positive}
        - {path: m6a/n_testgac601.fasta, label: negative}
        - {path: m6a/n_testaac601.fasta, label: negative}
    tune:
      trials: 3
  D:
    data:
      <<: *published
      motif: U
      files: [{path: ymodpred/D_train.fasta}, {path: ymodpred/D_test.fasta, role: test}]
    tune: &trna
      trials: 3
      space:
        sitenet: {trna: true, words: false, codons: false, learning_rate: 0.015}
  m5U:
    data:
      <<: *published
      motif: U
      files: [{path: ymodpred/m5U_train.fasta}, {path: ymodpred/m5U_testing.fasta, role: test}]
    tune: *trna
  m1G:
    data: {<<: *published, motif: G, files: [{path: ymodpred/m1G_train.fasta}]}
    tune: *trna
  m2G:
    data: {<<: *published, motif: G, files: [{path: ymodpred/m2G.fasta}]}
    tune: *trna
  m22G:
    data: {<<: *published, motif: G, files: [{path: ymodpred/m2_2G.fasta}]}
    tune: *trna
