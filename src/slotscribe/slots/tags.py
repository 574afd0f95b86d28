"""Tags in IOB1, IOB2, BIOES and BILOU, read as conlleval reads them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from slotscribe.files.errors import InputError

_POSITIONS = {"B": "B", "I": "I", "M": "I", "E": "E", "L": "E", "S": "S", "U": "S"}
UNNAMED = "_"


def has_prefix(tag: str) -> bool:
    return len(tag) > 2 and ((tag[1] == "-" and tag[0] in _POSITIONS) or tag[:2] in ("B_", "I_", "b-", "i-"))


def is_tag(tag: str) -> bool:
    return tag in ("O", "o") or tag in _POSITIONS or has_prefix(tag)


@lru_cache(maxsize=4096)
def parse_tag(tag: str) -> tuple[str, str]:
    """Return the position (B, I, E, S or O) and the label."""
    if not isinstance(tag, str) or not is_tag(tag):
        raise InputError(f"the tag {tag!r} has no prefix; expected O, or a label after B-, I-, E-, S-, L- or U-")
    if tag in ("O", "o"):
        return "O", ""
    return _POSITIONS[tag[0].upper()], tag[2:] or UNNAMED


def chunks(tags: Sequence[str]) -> list[tuple[int, int, str]]:
    """Return each mention's first token, the token after its last, and its label."""
    found: list[tuple[int, int, str]] = []
    open_label = None
    for index, tag in enumerate(tags):
        if tag == "O":
            open_label = None
            continue
        position, label = parse_tag(tag)
        if label == open_label and position in "IE":
            found[-1] = (found[-1][0], index + 1, label)
        elif label:
            found.append((index, index + 1, label))
        open_label = label if position in "BI" else None
    return found


def mention_tags(label: str, length: int) -> list[str]:
    return [f"B-{label}"] + [f"I-{label}"] * (length - 1)


def tag_names(labels: Iterable[str]) -> list[str]:
    """Return O, then B- and I- for each label in sorted order: the names of the `ClassLabel`."""
    return ["O", *(f"{prefix}-{label}" for label in sorted(set(labels)) for prefix in "BI")]


def is_unprefixed(tags: Iterable[str]) -> bool:
    """Whether a corpus with these tags writes labels bare (`PER`), so that a mention is a run of one label."""
    labelled = set(tags) - {"O", "o"}
    return not any(map(has_prefix, labelled)) and not all(map(is_tag, labelled)) and not {"B", "I"} & labelled


def with_prefix(bare: str) -> str:
    return "O" if bare in ("O", "o") else f"I-{bare}"
