"""What a model has learned (mutagenesis, relevance, motifs, embeddings), and the HTML report."""
