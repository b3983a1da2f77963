"""The forms of a sequence: text, and codes (A 0, C 1, G 2, U 3, anything unknown 4)."""

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint8]
Positions = NDArray[np.int64]

LETTERS = "ACGUN"
N = 4
IUPAC = {
    "A": "A", "C": "C", "G": "G", "U": "U", "T": "U",
    "R": "AG", "Y": "CU", "S": "CG", "W": "AU", "K": "GU", "M": "AC",
    "B": "CGU", "D": "AGU", "H": "ACU", "V": "ACG", "N": "ACGUN",
}  # fmt: skip

_IGNORED = b" \t\r\n-."
_INVALID = 255
_CODE_OF = {
    letter: LETTERS.find(bases) if len(bases) == 1 else N for letter, bases in IUPAC.items()
}
_TO_CODE = bytes(_CODE_OF.get(chr(byte).upper(), _INVALID) for byte in range(256))
_TO_LETTER = bytes.maketrans(bytes(range(5)), LETTERS.encode())
_COMPLEMENT = np.array([3, 2, 1, 0, N], dtype=np.uint8)


def encode(text: str) -> Codes:
    """Any case, T or U. Ambiguity codes become N; white space and alignment gaps are dropped."""
    codes = text.encode().translate(_TO_CODE, _IGNORED)
    if _INVALID in codes:
        letter = next(c for c in text if _INVALID in c.encode().translate(_TO_CODE, _IGNORED))
        hint = "; is this a protein?" if letter.upper() in "EFILPQ*" else ""
        raise ValueError(f"{letter!r} is not a nucleotide{hint}")
    return np.frombuffer(codes, dtype=np.uint8)


def decode(codes: Codes) -> str:
    return codes.tobytes().translate(_TO_LETTER).decode()


def normal(text: str) -> str:
    """In capitals and with U. What is not nucleotides stays as it is, for validation to find."""
    letters = text.encode().translate(_TO_CODE, _IGNORED)
    if _INVALID in letters:
        return "".join(text.split()).upper()
    return letters.translate(_TO_LETTER).decode()


def reverse_complement(codes: Codes) -> Codes:
    return _COMPLEMENT[codes[::-1]]


def trimmed(codes: Codes, evenly: bool = False) -> Codes:
    """Without the N at its ends; `evenly` takes no more from one end than from the other."""
    known = np.flatnonzero(codes < N)
    if not len(known):
        return codes if evenly else codes[:0]
    start, spare = known[0], len(codes) - 1 - known[-1]
    if evenly:
        start = spare = min(start, spare)
    return codes[start : len(codes) - spare]


def unknown(length: int) -> Codes:
    return np.full(length, N, dtype=np.uint8)


def matches(codes: Codes, motif: str) -> NDArray[np.bool_]:
    """For each position, whether the IUPAC `motif` (of odd length) is centred there."""
    padded = np.pad(codes, len(motif) // 2, constant_values=N)
    found = np.ones(len(codes), dtype=bool)
    for offset, letter in enumerate(motif):
        shifted = padded[offset : offset + len(codes)]
        found &= np.logical_or.reduce([shifted == LETTERS.index(base) for base in IUPAC[letter]])
    return found


def centre_matches(codes: Codes, motif: str) -> bool:
    """Whether a sequence has one middle base, with `motif` centred on it."""
    start = (len(codes) - len(motif)) // 2
    if len(codes) % 2 == 0 or start < 0:
        return False
    centre = decode(codes[start : start + len(motif)])
    return all(base in IUPAC[letter] for base, letter in zip(centre, motif, strict=True))
