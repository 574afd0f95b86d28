"""Whether a measure adds up. It takes evidence: an unknown measure is never summed."""

from typing import NamedTuple

from slotscribe.facts.lexicon import INTENSIVE
from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.vocabulary import CURRENCIES, MEASURES

from .nouns import is_measure
from .words import WORDS, head_of, in_prose, singular

_RATES = frozenset({"share", "points", "speed", "celsius", "fahrenheit", "frequency", "pressure", "bandwidth"})
_AVERAGES = frozenset({"average", "avg", "mean", "median", "per", "rate", "ratio", "price", "cumulative", "record"})


class Summing(NamedTuple):
    over_rows: bool = False
    over_time: bool = False
    """Sales do, and headcount does not."""
    has_mean: bool = False
    """The mean of rates or of averages is not the rate or average of the whole."""


def summing(name: str, title: str, unit: str | None, is_shown: bool) -> Summing:
    """`is_shown` tells that a row of the table sums it. The title speaks for a table's only measure."""
    if unit in ("x", "°") or (unit in MEASURES and MEASURES[unit].dimension in _RATES):
        return Summing(has_mean=unit in ("°c", "°f"))
    prose = in_prose(name or title)
    words = {each for word in plain_words(prose).split() for each in (word, singular(word)) if word != "shares"}
    titled = {singular(word) for word in plain_words(title).split()}
    head = singular(head_of(prose))
    if counts := head in ("number", "count") and " of " in prose:
        head = singular(head_of(prose.partition(" of ")[2]))
    is_flow = head in WORDS["flows"] or (head in ("total", "value", "volume", "count") and bool(words & WORDS["flows"]))
    is_of_one = "unit" in words and head in ("cost", "amount", "value")
    if not title and prose in ("hours", "hours worked", "hours logged", "hours billed", "billable hours"):
        return Summing(True, True, True)
    if (words & INTENSIVE or titled & _AVERAGES or is_of_one or "/" in name) and not is_shown:
        is_rate = words & (_AVERAGES - {"price"} | {"margin", "percent", "percentage", "share", "growth", "change"})
        return Summing(has_mean=not is_rate and not titled & _AVERAGES)
    is_running = bool(words & {"cumulative", "ytd", "running", "balance"})
    if is_shown:
        return Summing(True, is_flow and not is_running, True)
    if head in WORDS["unsummed"] or words & {"cumulative", "ytd", "running", "max", "maximum", "minimum", "peak"}:
        return Summing(has_mean=not is_running)
    is_amount = head in ("total", "value") and unit in CURRENCIES and len(words) == 1
    is_held = head in ("total", "value") and bool(words & (WORDS["stocks"] | {"market", "contract"}))
    over_rows = is_flow or is_amount or is_held or counts or head in WORDS["stocks"]
    return Summing(over_rows, is_flow or is_amount, not is_running and (over_rows or is_measure(prose)))
