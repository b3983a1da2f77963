"""The baseline: logistic regression on k-mer counts."""

from modsite.models import features
from modsite.models.sitenet import FeatureNetwork, Input


class KmerNet(FeatureNetwork):
    """3-mers of the whole window, and 4-mers of its central 11 nt."""

    def __init__(self, window: int, *, l2_linear: float = 0.02) -> None:
        flank = window // 2
        inputs = [
            Input(features.triplets, flank, counts=True),
            Input(features.quadruplets, min(flank, 5), counts=True),
        ]
        super().__init__(inputs, hidden=0, dropout=0, l2_linear=l2_linear, l2_hidden=0)
