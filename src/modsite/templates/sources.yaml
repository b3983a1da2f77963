# Public files, each pinned by address and SHA-256. A target names one by its key, which is also
# its path under MODSITE_MIRROR. Credit for each is in params.yaml and docs/models.md.
ymodpred/D_test.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/D/D_test.fasta
  sha256: 6e3174865d3e358f869286d5f863854e01ea11766553d38ee60c99f5ca7e7df2
ymodpred/D_train.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/D/D_train.fasta
  sha256: 9decc7ec146d6d492c196da507f5ab9f095a123148a72001c10ab7e75a829e86
ymodpred/f5C-test.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/f5C/f5C-test.fasta
  sha256: 43405dee29e957119c969b9f46bb28506c82671ca2f2e690cafbf9167cd3ece9
ymodpred/f5C_train.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/f5C/f5C_train.fasta
  sha256: c7142e0ea132a246a4956a5acff4e2c8d638253d63d0f1b7d38667af2cc43597
ymodpred/m1A-test.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m1A/m1A-test.fasta
  sha256: 19862a9cde0f1faa60cedd7cfb0f380844332f08adaa5c6fd973d4c4d12bf1f6
ymodpred/m1A-train.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m1A/m1A-train.fasta
  sha256: b387b3ac3321462e1394b2a84feab08b28056ed6c4c3f108068f18c027cdd3d9
ymodpred/m1G_train.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m1G/m1G_train.fasta
  sha256: 36cef1cd213f0514cca248df9b66c46bfd6f346b821ad8d0418cec92466814d2
ymodpred/m2_2G.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m2%2C2G/m2_2G.fasta
  sha256: ffd31ded2cd732fe2537fd4f835b32df809d8a845965a60bd1efcd38a2f1b3d5
ymodpred/m2G.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m2G/m2G.fasta
  sha256: f68d25122e2ef465ee0bd273895f767486b946b580e2cd8891469a81a18cc27d
ymodpred/m5C-test.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m5C/m5C-test.fasta
  sha256: 65419ab05dba65faac62774f890a5ce6d039d49a60fad89b84e0561e7ce9c8f6
ymodpred/m5C-train.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m5C/m5C-train.fasta
  sha256: 00174d4680303e928bc0f2e4996307e3d1ef6f82c82a0d14d3e1e63d87d25522
ymodpred/m5U_testing.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m5U/m5U_testing.fasta
  sha256: c7d9e1ff987a7291bcc7298b9149c17f24fb65c1675b74da140d7d127b41489d
ymodpred/m5U_train.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/m5U/m5U_train.fasta
  sha256: c5f854dd5881bf3489780f6e6c37014490aa414cc96b3a19805aebaa44aa0e42
ymodpred/Pse-test.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/pse/Pse-test.fasta
  sha256: 14e2c08cbb18f211c1039f4e67cb8dffec1d302016e44cd75d67123a459829d2
ymodpred/Pse-train.fasta:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/dataset/pse/Pse-train.fasta
  sha256: 72dc831d6920bbff4f7cc246825f2854ff444014a076d58ce2532ff129242850
m6a/neg_train_hr.fasta:
  url: https://raw.githubusercontent.com/zhu313/MTDeepM6A-2S/01de4b6227e7e9371a872848f8a3d1075564c158/model-stageII/data/neg_train_hr.fasta
  sha256: 2661789a846a15c0b01ed8d851733feae5c09903c5eaa8c9a359878ee98cd24b
m6a/pos_train_hr.fasta:
  url: https://raw.githubusercontent.com/zhu313/MTDeepM6A-2S/01de4b6227e7e9371a872848f8a3d1075564c158/model-stageII/data/pos_train_hr.fasta
  sha256: 9cbff8a82bc63bad48b8b181f2350aae5ea14424cec17d84a7911d6273c7c1fe
m6a/n_testaac601.fasta:
  url: https://raw.githubusercontent.com/zhu313/MTDeepM6A-2S/01de4b6227e7e9371a872848f8a3d1075564c158/models_stageI/data1/test/n_testaac601.fasta
  sha256: 6bcac4ba94326abe36a2d06cabb0aee0888c1e7847c798b68dcee6a9cc769f14
m6a/n_testgac601.fasta:
  url: https://raw.githubusercontent.com/zhu313/MTDeepM6A-2S/01de4b6227e7e9371a872848f8a3d1075564c158/models_stageI/data1/test/n_testgac601.fasta
  sha256: 5e85c468bf9ce159ac71fcc5452171ac41ede107f2b96a82f0b9fe29f0539c88
m6a/p_testaac601.fasta:
  url: https://raw.githubusercontent.com/zhu313/MTDeepM6A-2S/01de4b6227e7e9371a872848f8a3d1075564c158/models_stageI/data1/test/p_testaac601.fasta
  sha256: 48d123df7d0951d1164af28e1b866146974f3531906e6d53d2c0dbb81a4bca13
m6a/p_testgac601.fasta:
  url: https://raw.githubusercontent.com/zhu313/MTDeepM6A-2S/01de4b6227e7e9371a872848f8a3d1075564c158/models_stageI/data1/test/p_testgac601.fasta
  sha256: 9da687e28076a551ccefae142ce3bc4d869df83b8017dd448ff39c30ebc4d0a9
genome/Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz:
  url: https://raw.githubusercontent.com/rpolicastro/yeast_data/d7220d4f5b7cbc481be814623a8b02a2c9468d3a/genome/Saccharomyces_cerevisiae.R64-1-1.96.gtf.gz
  sha256: 03d0922fc974b00681c7ac30f5cc93794578ac193487a3e68b63270e378ba0ee
genome/Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz:
  url: https://raw.githubusercontent.com/rpolicastro/yeast_data/d7220d4f5b7cbc481be814623a8b02a2c9468d3a/genome/Saccharomyces_cerevisiae.R64-1-1.dna.toplevel.fa.gz
  sha256: 06ce55bae25c4efdabb3318dcd8d77cc226a52b9d722463a610c2260f31387b3
ymodpred_weights/D_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/D_model.pkl
  sha256: df2adb03946f0e0d0d0410df5783ca625da6c058c13bf2363835a95c11a1e6a7
ymodpred_weights/f5c_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/f5c_model.pkl
  sha256: 791a227f754c8b4d43b04f05d9739c62d9d2b4c8793cf6df1309b83a8215a28f
ymodpred_weights/m1A_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/m1A_model.pkl
  sha256: 11c9445e92f628cce2dab27f6a657a64df56d94f945acb29ea465c74680cddb3
ymodpred_weights/m1G_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/m1G_model.pkl
  sha256: 9deba9dbedf56555a4836b63d13a56c5bc5f3d5c38a4b3e8126d0ecfda1b3069
ymodpred_weights/m2,2G_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/m2%2C2G_model.pkl
  sha256: 7b0b3f08c938bd5a86f453c86437387cd87d475daefe962c41ded86c528696f4
ymodpred_weights/m2G_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/m2G_model.pkl
  sha256: 0b57cd20199ac20b34da66342715a6fd8afbe4ae5ba3c8b6167421f853728f75
ymodpred_weights/m5U_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/m5U_model.pkl
  sha256: d6c7d94b5f7baf3cb50cc38fcade645c830a2d4ca81b89506f1ddfe837f2e5cb
ymodpred_weights/m5c_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/m5c_model.pkl
  sha256: fed6a5590f0ef745682d4195e654de2851a2c8db3362cd16710c21cd3f1bfd80
ymodpred_weights/m6A_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/m6A_model.pkl
  sha256: f1d887e07b4c6b1fc15e496b72850dc56ea5a959d6e727983cad1e75972e68f5
ymodpred_weights/pse_model.pkl:
  url: https://raw.githubusercontent.com/aochunyan123/YModPred/85d6af851da3729cde6d58f4c098a501f3bcf038/data/pse_model.pkl
  sha256: 7f558dc2bf194f9b072f165c164b1957d40df6a1962309240a51de474f2b4d29
readers/YTHDC2_Exon_125.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/YTHDC2_Exon_125.csv
  sha256: 9fa7c8e08f03c43242ea534b5a741341ff1a4c972ad2ad8d7467c57f7d045f5c
readers/YTHDC2_Full_125.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/YTHDC2_Full_125.csv
  sha256: 1f159273f094679d28c01b11dd6deeb6ab6a7883acc277a8f7511ac7419af147
readers/YTHDF3_Full_125.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/YTHDF3_Full_125.csv
  sha256: b88b0a0167b03d5ccf3bee5274bfb7405751418809b10ff7601926151a8bf9e0
readers/eif3a_Exon_1000.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/eif3a_Exon_1000.csv
  sha256: 373643a47b2bbed170f0294a51f1ff0c8109d99da057ff23c88a8cc29b4fe61e
readers/eif3a_Exon_125.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/eif3a_Exon_125.csv
  sha256: 00ca17568acc16f44f2fab2379cb5fdca2200ef25bf4597d5d9c31c578f2b157
readers/eif3a_Exon_250.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/eif3a_Exon_250.csv
  sha256: 185c673682b2d1e6fd14acc8162c7389a41b2e8c7c0e03524bfb6d969fc7ed16
readers/eif3a_Exon_500.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/eif3a_Exon_500.csv
  sha256: 902f9bccdc164938cf616584dc0b53cce353b95f4ed670c6e9024c7dab4e6456
readers/eif3a_Full_125.csv:
  url: https://raw.githubusercontent.com/yuxuanwu17/m6A_reader/c0b48c9bc2041ba4f90cebac2a48a0a6348c5173/data_example/eif3a_Full_125.csv
  sha256: d7709540ce562fbcfcef650fcc6df7e7561ded158c694454651da2e63db635e2
