"""The words for one mention of a cell or a calculation."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal

from slotscribe.facts import expressions
from slotscribe.facts.evaluation import cells_of
from slotscribe.files.errors import InputError
from slotscribe.values.conventions import babel_locale
from slotscribe.values.value import Duration, Quantity, Value

from .cell_values import CellValues
from .computing import Scope
from .formats import Format, formatted, with_scale_word
from .joins import Piece
from .lookup import Lookup
from .parts import BySign, Mention, Reference

_QUOTIENT_STEPS = {"change": Decimal("0.1"), "share": Decimal("0.1"), "ratio": Decimal("0.01")}


def said(mention: Mention, lookup: Lookup, scope: Scope, locale: str | None) -> Piece | None:
    """None if a cell is missing or has no value to format, or the template has no word for zero."""
    term, form, cells, line = mention.term, mention.form, lookup.cells, mention.term.line
    if isinstance(term, Reference) and (form is None or isinstance(form, str)):
        cell = None if (entity := lookup.find(term, scope)) is None else expressions.Cell(entity, term.key)
        if form is not None:
            return Piece(form, cell)
        return _as_it_stands(cell, cells) if cell else None
    found = lookup.found(term, scope)
    if isinstance(form, str):
        return Piece(form, found.expression if found else None)
    if found is None or found.value is None:
        return None
    source, value = found.expression, found.value
    if form is None and isinstance(source, expressions.Cell):
        return _as_it_stands(source, cells)
    if isinstance(form, BySign):
        if not isinstance(value, Quantity | Duration):
            raise InputError(f"{cells.quoted(found)} is not a number, so it has no sign", line=line)
        amount = value.amount if isinstance(value, Quantity) else value.seconds
        word = form.positive if amount > 0 else form.negative if amount < 0 else form.zero
        return Piece(word, source, is_wording=True, size="") if word else None
    form, operands = form or Format(), list(cells_of(source))
    if form.date:
        value = cells.as_period(found)
    elif isinstance(value, Quantity) and not form.uses_header:
        value = cells.as_shown(found)
    language = locale if locale and babel_locale(locale).language != "en" else None
    if language and form.style == "ordinal":
        raise InputError(f"`ordinal` is English; in {{{mention.text}}}, leave it out and write the ending", line=line)
    if language and form.style == "words":
        form = replace(form, style=None)
    # With no locale, a number takes the marks of the cells that it comes from.
    locale = locale or ("de" if not form.date and operands and cells.convention(operands[0]).decimal_comma else None)
    step = _step(source, value, operands, cells, form)
    if (text := formatted(value, form, locale, step)) is None:
        raise InputError(f"{cells.quoted(found)} cannot take the format in {{{mention.text}}}", line=line)
    size = None if form.sign or form.date else formatted(value, replace(form, sign="unsigned"), locale, step)
    if language:
        text, size = with_scale_word(text, language), size and with_scale_word(size, language)
    return Piece(text, source, is_wording=True, size=size)


def separators(items: Collection[str], last: str | None, locale: str | None) -> list[str]:
    """What stands before each item of a list: "A, B and C", or if an item has a comma, "Lee, K.; B and C"."""
    word = last or "and"
    ending = f" {word} "
    if locale and word in ("and", "or") and babel_locale(locale).language != "en":
        ending = babel_locale(locale).list_patterns["or" if word == "or" else "standard"]["2"].format("", "")
    mark = "; " if any(", " in item for item in items) else ", "
    return ["", *[mark] * (len(items) - 2), ending][: len(items)]


def _as_it_stands(cell: expressions.Cell, cells: CellValues) -> Piece:
    words = cells.text(cell)
    may_be_signed = not words[0].isalnum() and isinstance(cells.shown(cell), Quantity)
    return Piece(words, cell, size=_unsigned(words) if may_be_signed else None)


def _unsigned(words: str) -> str:
    size = words.replace("(", "").replace(")", "") if "(" in words[:3] else words
    return "".join(char for at, char in enumerate(size) if at > 2 or char not in "-−–—+▼▲↓↑").strip()


def _step(
    source: expressions.Expression, value: Value, operands: list[expressions.Cell], cells: CellValues, form: Format
) -> Decimal:
    """A mean shows one digit more than its cells."""
    if not isinstance(value, Quantity) or value.precision:
        return Decimal(1)
    if step := _QUOTIENT_STEPS.get(source.operation or ""):
        return step
    read = cells.value if form.uses_header else cells.shown
    finest = min((each.precision for cell in operands if isinstance(each := read(cell), Quantity)), default=Decimal(1))
    if value.unit in ("%", "pp"):
        return min(finest, Decimal("0.1"))
    is_money = value.unit and value.unit.isupper() and value.scale == 1
    return min(finest, Decimal("0.01") if abs(value.amount) < 1000 else finest) if is_money else finest / 10
