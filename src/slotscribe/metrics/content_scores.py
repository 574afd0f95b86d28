"""RG, CS and CO (Wiseman et al. 2017), from per-text counts, with bootstrap intervals."""

import hashlib
import json
import logging
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any

import numpy as np
from rapidfuzz.distance import DamerauLevenshtein

from slotscribe.checking.extractor.claims import Claim, Extractor
from slotscribe.checking.extractor.verdicts import judge
from slotscribe.checking.loading import COLUMNS, ExtractorSource, extractor_for
from slotscribe.checking.rows import SUPPORTED
from slotscribe.files.errors import InputError
from slotscribe.sources.tables import read_tables
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.derived_tables import derived

logger = logging.getLogger(__name__)

_RESAMPLES = 1000
_MIN_CONFIDENCE = 0.5

type Fact = tuple[int, str, str]
type Counts = dict[str, Any]
type References = Sequence[str | Sequence[str]]


def _share(part: Any, whole: Any) -> Any:
    return 100 * part / np.maximum(whole, 1)


_RG: dict[str, Callable[[Counts], Any]] = {
    "rg_count": lambda c: c["facts"] / c["texts"],
    "rg_precision": lambda c: _share(c["supported"], c["facts"]),
    "derived_count": lambda c: c["derived"] / c["texts"],
    "derived_precision": lambda c: _share(c["derived_supported"], c["derived"]),
    "unverifiable_count": lambda c: c["unverifiable"] / c["texts"],
}
_CS: dict[str, Callable[[Counts], Any]] = {
    "cs_precision": lambda c: _share(c["shared"], c["facts"]),
    "cs_recall": lambda c: _share(c["shared"], c["wanted"]),
    "cs_f1": lambda c: _share(2 * c["shared"], c["facts"] + c["wanted"]),
}
_CO: dict[str, Callable[[Counts], Any]] = {"co": lambda c: _share(c["order"], c["texts"])}
COMPARED = [*_CS, *_CO]


def relation_generation(texts: Sequence[str], tables: Any, *, extractor: ExtractorSource = None) -> dict[str, Any]:
    """RG: the cell values that a text states, and the share of them that its table supports."""
    return _score(_RG, texts, tables, None, extractor)


def content_selection(
    texts: Sequence[str], tables: Any, references: References | None = None, *, extractor: ExtractorSource = None
) -> dict[str, Any]:
    """CS: how far the texts state the same facts as the references, which default to the tables' own."""
    return _score(_CS, texts, tables, references, extractor)


def content_ordering(
    texts: Sequence[str], tables: Any, references: References | None = None, *, extractor: ExtractorSource = None
) -> dict[str, Any]:
    """CO: how far the texts state their facts in the order of the references."""
    return _score(_CO, texts, tables, references, extractor)


def fact_scores(
    texts: Sequence[str], tables: Any, references: References | None = None, *, extractor: ExtractorSource = None
) -> dict[str, Any]:
    """RG, CS and CO in one pass."""
    return _score(_RG | _CS | _CO, texts, tables, references, extractor)


def _score(
    formulas: dict[str, Callable[[Counts], Any]],
    texts: Sequence[str],
    tables: Any,
    references: References | None,
    model: ExtractorSource,
) -> dict[str, Any]:
    corpus = tables if isinstance(tables, Corpus) else read_tables(tables)
    if len(texts) != len(corpus.tables):
        raise InputError(f"there are {len(texts):,} texts for {len(corpus.tables):,} tables; give one text a table")
    extractor = extractor_for(corpus, model)
    if extractor.signature == COLUMNS:
        logger.warning("No trained extractor: claims were read from the column names and the schema's words.")
    is_compared = not formulas.keys().isdisjoint(COMPARED)
    groups = _reference_groups(corpus, references) if is_compared else [[] for _ in texts]
    jobs = [
        (table, each)
        for table, text, group in zip(corpus.tables, texts, groups, strict=True)
        for each in (text, *group)
    ]
    extracted = extractor.extract([table for table, _ in jobs], [text for _, text in jobs])
    rows = []
    for table, text, group in zip(corpus.tables, texts, groups, strict=True):
        claims = next(extracted)
        facts = _facts(claims, extractor)
        row = {"texts": 1, "facts": len(facts)}
        if "rg_count" in formulas:
            row |= _support(claims, judge(claims, text, derived(table, extractor.schema), extractor.schema), facts)
        if is_compared:
            row |= _closest(facts, [_facts(next(extracted), extractor) for _ in group])
        rows.append(row)
    return _summary(formulas, rows) | {"signature": _signature(extractor)}


def _facts(claims: list[Claim], extractor: Extractor) -> list[Fact]:
    """The distinct cell values, in order of first mention."""
    schema = extractor.schema
    links = [key for spec in schema.entities.values() for key in spec.get("links", ())]
    beside = {*schema.derived, *schema.facts, *links}
    return list(dict.fromkeys(fact for fact in map(_fact, claims) if fact and fact[1] not in beside))


def _fact(claim: Claim) -> Fact | None:
    if claim.entity is None or claim.key is None or claim.confidence < _MIN_CONFIDENCE:
        return None
    return claim.entity, claim.key, f"{claim.bound or ''}{claim.value}"


def _support(claims: list[Claim], verdicts: list[dict[str, Any]], facts: list[Fact]) -> Counts:
    truth = {fact: row["verdict"] == SUPPORTED for fact, row in zip(map(_fact, claims), verdicts, strict=True) if fact}
    supported = sum(truth[fact] for fact in facts)
    return {
        "supported": supported,
        "derived": len(truth) - len(facts),
        "derived_supported": sum(truth.values()) - supported,
        "unverifiable": sum(_fact(claim) is None for claim in claims),
    }


def _reference_groups(corpus: Corpus, references: References | None) -> list[list[str]]:
    given = [table.references for table in corpus.tables] if references is None else references
    groups = [[group] if isinstance(group, str) else list(group) for group in given]
    if len(groups) != len(corpus.tables):
        raise InputError(f"there are references for {len(groups):,} of {len(corpus.tables):,} tables")
    if [] in groups:
        raise InputError(f"table {groups.index([]) + 1} has no reference text to be compared with", corpus.name)
    return groups


def _closest(facts: list[Fact], references: list[list[Fact]]) -> Counts:
    """The counts against the reference that suits the text best."""
    options = []
    for wanted in references:
        ids = {fact: index for index, fact in enumerate(dict.fromkeys(facts + wanted))}
        shared = len(facts) + len(wanted) - len(ids)
        order = DamerauLevenshtein.normalized_similarity([ids[f] for f in facts], [ids[f] for f in wanted])
        options.append((shared / max(1, len(facts) + len(wanted)), order, shared, -len(wanted)))
    _, order, shared, fewest = max(options)
    return {"shared": shared, "wanted": -fewest, "order": order}


def _summary(formulas: dict[str, Callable[[Counts], Any]], rows: list[Counts]) -> dict[str, Any]:
    counts, rng = np.array([list(row.values()) for row in rows], float), np.random.default_rng(0)
    draws = [
        np.bincount(rng.integers(len(rows), size=len(rows)), minlength=len(rows)) @ counts for _ in range(_RESAMPLES)
    ]
    totals, resampled = (dict(zip(rows[0], sums, strict=True)) for sums in (counts.sum(0), np.transpose(draws)))
    scores: dict[str, Any] = {name: float(formula(totals)) for name, formula in formulas.items()}
    for name, formula in formulas.items():
        scores[f"{name}_low"], scores[f"{name}_high"] = np.percentile(formula(resampled), [2.5, 97.5]).tolist()
    return scores


def _signature(extractor: Extractor) -> str:
    schema = json.dumps(extractor.schema.for_reading().to_dict(), sort_keys=True)
    digest = hashlib.sha256(schema.encode()).hexdigest()[:8]
    return f"extractor:{extractor.signature}|schema:{digest}|slotscribe:{version('slotscribe')}"
