"""Whether a stated value agrees with a fact."""

from decimal import Decimal

from .value import Duration, Period, Quantity, Time, Value
from .vocabulary import CURRENCIES, DOLLARS, MEASURES

# Signs and words that name more than one unit.
_NAMESAKES = (DOLLARS, {"JPY", "CNY"}, {"GBP", "pound"})


def compatible(first: str | None, second: str | None) -> bool:
    """False only if both units are known and measure different things, as euros and dollars or kg and km do."""
    if first is None or second is None or first == second:
        return True
    if first in MEASURES and second in MEASURES:
        return MEASURES[first].dimension == MEASURES[second].dimension
    if not all(unit in MEASURES or unit in CURRENCIES for unit in (first, second)):
        return True
    pair = {first, second}
    return any(pair <= names for names in _NAMESAKES) and (not pair <= DOLLARS or "USD" in pair)


def rounding_step(stated: Quantity, hedged: bool = False) -> Decimal:
    """What a number may have been rounded to.

    That is its last digit, but the zeros that end a whole number count as rounding: all of them if it is hedged, else
    as many as leave two significant digits.
    """
    if stated.precision < stated.scale or not stated.amount:
        return stated.precision
    last_digit = int(stated.amount.normalize().as_tuple().exponent)
    place = last_digit if hedged else min(last_digit, stated.amount.adjusted() - 1)
    return max(stated.precision, Decimal(1).scaleb(place))


def agrees(stated: Value, fact: Value, hedged: bool = False) -> bool:
    """Whether the fact rounds to the stated number, lies in the stated period, or is the stated time or text.

    A half rounds either way. Units of one kind are converted, so 1.2 km agrees with 1,230 m.
    """
    match stated, fact:
        case Quantity(), Quantity():
            stated, fact = _in_metres(stated, fact), _in_metres(fact, stated)
            if not compatible(stated.unit, fact.unit):
                return False
            return 2 * abs(amount_in(fact, stated.unit) - stated.amount) <= rounding_step(stated, hedged)
        case Quantity(), Duration():
            return stated.unit is not None and agrees(stated, Quantity.written(fact.seconds, 1, "second"), hedged)
        case Period(), Period():
            return stated.matches(fact)
        case (Time() as time, Duration() as duration) | (Duration() as duration, Time() as time):
            # 12:15 may have been read off a stopwatch.
            return duration.seconds in (time.seconds, time.seconds / 60)
        case Time(), Period():
            return stated == fact.time
        case str(), str():
            return stated.casefold().split() == fact.casefold().split()
    return stated == fact


def amount_in(quantity: Quantity, unit: str | None) -> Decimal:
    """The amount in another unit of its kind, or as it is if there is nothing to convert."""
    own, other = MEASURES.get(quantity.unit or ""), MEASURES.get(unit or "")
    if own and other and own.dimension == other.dimension and own.size != other.size:
        return quantity.amount * own.size / other.size
    return quantity.amount


def _in_metres(quantity: Quantity, other: Quantity) -> Quantity:
    """ "1.85m" reads as millions, unless it is compared with metres."""
    if other.unit == "m" and other.scale == 1 and quantity.scale == 10**6 and quantity.unit is None:
        return Quantity(quantity.bare, quantity.precision / quantity.scale, 1, "m")
    return quantity
