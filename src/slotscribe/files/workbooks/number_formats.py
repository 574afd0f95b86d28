"""Numbers as a number format shows them, except that a sign is never lost."""

import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from slotscribe.files.pages import RichCell

from .date_formats import date_format, shown_serial
from .format_codes import literal, sections_of

_PLACES = frozenset("0#?")
_CONDITION = re.compile(r"\[(<>|<=|>=|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<>": operator.ne, "<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_FRACTION = re.compile(r"(?:([0#?,]+)[^0#?/]+)?[0#?]+ ?/ ?([1-9]\d*|[0#?]+)")
_SHOWS_A_FALL = re.compile(r"[-−–(▼▽↓]")
_ROUNDING = Context(700, ROUND_HALF_UP)


def shown_number(number: float, number_format: str = "General", is_1904: bool = False) -> str:
    """A `RichCell`, unless the text is plainly the whole number that is stored."""
    if not math.isfinite(number):
        return str(number)
    if (form := date_format(number_format)) and (date := shown_serial(number, form, is_1904)) is not None:
        return date
    value = Decimal(number if isinstance(number, int) else f"{number:.15g}")
    sections = _sections("General" if form else number_format)
    section = _section_for(value, sections)
    text = section.show(abs(value))
    if value < 0 and not section.signs_itself and text != section.show(Decimal(0)):
        text = "-" + text.removeprefix("+")
    if not text or (text.isdecimal() and section.is_general):
        return text
    cell = RichCell(text)
    if not section.is_code and not (section.is_general and not section.before + section.after):
        cell.stored, cell.divisor = value * section.factor if value else Decimal(0), section.divisor
    if section.is_fraction:
        cell.signed = f"{value:f}"
    elif section is not sections[0] and not sections[0].test and (value or not section.has_digits):
        usual = sections[0].show(abs(value))
        if sections[0].has_digits and not re.search("[▲△↑]", usual):
            cell.signed = "-" + usual.removeprefix("+") if value and usual != sections[0].show(Decimal(0)) else usual
    return cell


def _section_for(value: Decimal, sections: list[_Section]) -> _Section:
    first = sections[0]
    if first.test or (len(sections) > 1 and sections[1].test):
        fitting = (each for each in sections if each.test is None or each.test(value))
        return next(fitting, _sections("General")[0])
    index = 1 if value < 0 else 2 if value == 0 else 0
    return sections[index] if index < len(sections) and not sections[index].is_empty else first


@lru_cache(maxsize=1024)
def _sections(number_format: str) -> list[_Section]:
    found = [_Section(parts) for parts in sections_of(number_format or "General")[:3] if "@" not in parts]
    for index, section in enumerate(found):
        is_for_negatives = not section.test(Decimal(0)) if section.test else index == 1 and not found[0].test
        # Red alone tells a reader of the text nothing.
        section.signs_itself = is_for_negatives and (section.shows_a_fall or not section.has_digits)
    return found or _sections("General")


class _Section:
    """A pattern of digits, with the words before and after it."""

    def __init__(self, parts: list[str]) -> None:
        self.test: Callable[[Decimal], bool] | None = None
        if condition := next(filter(None, map(_CONDITION.fullmatch, parts)), None):
            self.test = lambda value: _TESTS[condition[1]](value, Decimal(condition[2]))
        places = [at for at, part in enumerate(parts) if part in _PLACES or part.lower() == "general"]
        first, last = (places[0], places[-1] + 1) if places else (len(parts), len(parts))
        first -= parts[first - 1 : first] == ["."] and bool(places)
        while places and parts[last:] and (parts[last] in (",", ".") or parts[last] == "/" or parts[last].isdecimal()):
            if parts[last] == "/" and not "".join(parts[last + 1 : last + 2]).isdecimal():
                break
            last += 1
        self.before, self.after = ("".join(map(literal, side)) for side in (parts[:first], parts[last:]))
        pattern = parts[first:last]
        self.factor, self.divisor = 100 ** parts.count("%"), 1
        while pattern[-1:] == [","]:
            pattern, self.divisor = pattern[:-1], self.divisor * 1000
        # In the accounting formats, ?? only pads the dash that stands for zero.
        self.has_digits = bool(pattern) and not (set(pattern) == {"?"} and self.before.strip())
        self.is_empty = not self.has_digits and not (self.before + self.after).strip()
        self.is_general = "".join(pattern).lower() == "general"
        self.fraction = _FRACTION.fullmatch("".join(part if len(part) == 1 else literal(part) for part in pattern))
        self.is_fraction = self.fraction is not None
        self.shows_a_fall = bool(_SHOWS_A_FALL.search(self.before) or self.after.strip()[-1:] in ("-", "▼", "↓"))
        self.signs_itself = False
        mark = next((at for at, part in enumerate(pattern) if part.lower() in ("e+", "e-")), len(pattern))
        point = pattern.index(".") if "." in pattern[:mark] else mark
        self.whole, self.exponent = pattern[:point], pattern[mark:]
        decimals = "".join(part for part in pattern[point + 1 : mark] if part in _PLACES)
        self.step, self.least_decimals = Decimal(10) ** -len(decimals), decimals.rfind("0") + 1
        self.is_grouped = "," in self.whole
        self.whole = [part for part in self.whole if part != ","]
        self.is_cut = not (self.is_fraction or self.is_general) and any(part not in _PLACES for part in self.whole)
        is_spaced = all(part in _PLACES or not literal(part).strip(" \xa0'") for part in self.whole)
        self.is_code = (self.is_cut and not is_spaced) or (not self.has_digits and any(map(str.isalpha, self.before)))

    def show(self, value: Decimal) -> str:
        if self.factor != 1 or self.divisor != 1:
            value = _ROUNDING.divide(value * self.factor, self.divisor)
        if not self.has_digits:
            digits = ""
        elif self.is_general:
            digits = f"{value:f}"
        elif self.fraction:
            digits = _fraction(value, self.fraction)
        else:
            digits = self._scientific(value) if self.exponent else self._fixed(value)
        return f"{self.before}{digits}{self.after}".strip()

    def _fixed(self, value: Decimal) -> str:
        rounded = value.quantize(self.step, context=_ROUNDING)
        left, _, right = format(rounded, ",f" if self.is_grouped and not self.is_cut else "f").partition(".")
        left = self._in_places(left) if self.is_cut else left.zfill(self.whole.count("0"))
        return f"{left}.{right.rstrip('0').ljust(self.least_decimals, '0')}".rstrip(".")

    def _in_places(self, digits: str) -> str:
        """As in 00000-0000, filled from the right."""
        text = ""
        for part in reversed(self.whole):
            if part not in _PLACES:
                text = literal(part) + text
            else:
                text, digits = (digits[-1:] or "0" * (part == "0")) + text, digits[:-1]
        return (digits + text).lstrip()

    def _scientific(self, value: Decimal) -> str:
        width = max(1, len(self.whole))

        def power_of(number: Decimal) -> int:
            if not number:
                return 0
            return number.adjusted() // width * width if "#" in self.whole else number.adjusted() - width + 1

        power = power_of(value)
        power = power_of(value.scaleb(-power).quantize(self.step, context=_ROUNDING).scaleb(power))
        sign = "-" if power < 0 else "+" * (self.exponent[0][1] == "+")
        return f"{self._fixed(value.scaleb(-power))}E{sign}{abs(power):0{self.exponent.count('0')}}"


def _fraction(value: Decimal, pattern: re.Match[str]) -> str:
    is_fixed = pattern[2][0] not in _PLACES
    below = int(pattern[2]) if is_fixed else Fraction(value).limit_denominator(10 ** len(pattern[2]) - 1).denominator
    above = int((value * below).to_integral_value(ROUND_HALF_UP))
    if not pattern[1]:
        return f"{above}/{below}"
    whole, above = divmod(above, below)
    return f"{whole or ''} {above}/{below}".strip() if above else str(whole)
