"""YModPred's released weights, as a bundle."""

import pickle
from pathlib import Path

import torch

from modsite import __version__
from modsite.errors import ModsiteError
from modsite.models.architectures import default_options
from modsite.models.bundle import Bundle, Manifest
from modsite.models.predictor import make_example
from modsite.models.ymodpred import YModPred
from modsite.sequence.modifications import KNOWN, choose

_WINDOW = 601
_RELEASED_NAMES = {
    "embedding": "emb.src_emb",
    "modulation_norm": "cnnatt.norm",
    "gate_in": "cnnatt.a.0",
    "gate_conv": "cnnatt.a.2",
    "modulated": "cnnatt.v",
    "modulation_out": "cnnatt.proj",
    "norm": "norm",
    "expand_norm": "cnnff.norm",
    "expand": "cnnff.fc1",
    "expand_conv": "cnnff.pos",
    "contract": "cnnff.fc2",
    "query": "layers.0.enc_self_attn.W_Q",
    "key": "layers.0.enc_self_attn.W_K",
    "value": "layers.0.enc_self_attn.W_V",
    "attention_out": "layers.0.enc_self_attn.linear",
    "attention_norm": "layers.0.enc_self_attn.norm",
    "feed_in": "layers.0.pos_ffn.fc1",
    "feed_out": "layers.0.pos_ffn.fc2",
    "head_in": "block1.0",
    "head_norm": "block1.1",
    "head_out": "block1.4",
}


def released_bundle(path: Path, target: str) -> Bundle:
    motifs = {each.name: each.motif for each in KNOWN}
    (name,) = choose([target], motifs, "YModPred")
    network = _load(path)
    manifest = Manifest(
        target=name,
        kind="window",
        rna="mRNA",
        motif=motifs[name],
        window=_WINDOW,
        architecture="ymodpred",
        hyperparameters=default_options("ymodpred"),
        code_version=__version__,
        credit="Weights released by Ao et al., BMC Biology 23:272 (2025).",
        example=make_example(network, motifs[name], _WINDOW),
    )
    return Bundle(manifest, network)


def _load(path: Path) -> YModPred:
    """Read one of the paper's `.pkl` files, as tensors only: nothing in it is run."""
    network = YModPred(_WINDOW)
    try:
        released = torch.load(path, map_location="cpu", weights_only=True)
        state = {}
        for name, tensor in network.state_dict().items():
            layer, part = name.rsplit(".", 1)
            state[name] = released[f"{_RELEASED_NAMES[layer]}.{part}"].reshape(tensor.shape)
    except (pickle.UnpicklingError, EOFError, KeyError, IndexError, RuntimeError, TypeError):
        raise ModsiteError(f"{path}: not a state dict of YModPred's released network") from None
    network.load_state_dict(state)
    return network.eval()
