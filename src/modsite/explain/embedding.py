"""t-SNE of what a model has learned, beside that of plain k-mer shares."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.manifold import TSNE

from modsite.evaluation.encodings import kmer
from modsite.metrics.scores import Floats
from modsite.models.network import Network
from modsite.sequence.alphabet import Codes
from modsite.sequence.windows import centres_of


def embeddings(network: Network, sequences: Sequence[Codes]) -> dict[str, Floats]:
    """Two coordinates for each sequence. Neighbours mean something; longer distances do not."""
    inputs = torch.from_numpy(network.encode_sequences(sequences)).to(network.device)
    with torch.inference_mode():
        learned = torch.cat([network.represent(each) for each in inputs.split(network.batch_size)])
    flank = max(map(len, sequences)) // 2
    features = {
        "Learned representation": learned.cpu().numpy(),
        "Kmer features": kmer(centres_of(sequences, flank).windows(flank)),
    }
    # A random start, as the usual one fails where all rows are the same.
    tsne = TSNE(perplexity=min(30, len(sequences) / 4), init="random", random_state=0)
    return {name: np.asarray(tsne.fit_transform(each)) for name, each in features.items()}
