"""What is known of each modification: its spellings, and where it can occur."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from modsite.errors import ModsiteError


class Modification(NamedTuple):
    name: str
    motif: str
    """IUPAC, centred on the modified base."""
    spellings: tuple[str, ...] = ()


KNOWN = (
    Modification("m6A", "RRACH", ("N6-methyladenosine",)),
    Modification("m1A", "A", ("1-methyladenosine",)),
    Modification("m5C", "C", ("5-methylcytidine", "5mC")),
    Modification("f5C", "C", ("5-formylcytidine", "5fC")),
    Modification("psi", "U", ("Ψ", "pse", "Y", "pseudouridine", "pseU")),
    Modification("D", "U", ("dihydrouridine", "DHU")),
    Modification("m5U", "U", ("5-methyluridine",)),
    Modification("m1G", "G", ("1-methylguanosine",)),
    Modification("m2G", "G", ("N2-methylguanosine",)),
    Modification("m22G", "G", ("m2,2G", "m2_2G", "m2-2G")),
)
_BY_SPELLING = {word.casefold(): m for m in KNOWN for word in (m.name, *m.spellings)}


def lookup(name: str) -> Modification | None:
    return _BY_SPELLING.get(name.casefold())


def name_key(name: str) -> str:
    """Equal for any two spellings of one name."""
    known = lookup(name)
    return (known.name if known else name).casefold()


def choose(wanted: Sequence[str], available: Iterable[str], where: str) -> list[str]:
    """Those of `available` that `wanted` spells, each once; all of them if nothing is wanted."""
    by_key = {name_key(name): name for name in sorted(available, key=str.casefold)}
    if not by_key:
        raise ModsiteError(f"{where} has no targets yet")
    for name in wanted:
        if name_key(name) not in by_key:
            raise ModsiteError(f"{where} has no target {name!r}, only {', '.join(by_key.values())}")
    return [by_key[key] for key in dict.fromkeys(map(name_key, wanted)) or by_key]
