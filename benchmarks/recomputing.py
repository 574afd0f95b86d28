"""Works out each link of a text again from the cells' own text, with none of slotscribe's code."""

import re
from calendar import month_name
from fractions import Fraction
from itertools import batched

_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12, "quadrillion": 10**15}
_SCALE_SIGNS = {
    10**3: r"thousand|(?<![\d,.])[’'‘$£€]? ?0{3}\b|1,?000s?(?:\b|km)|\dk\b|\bk\b",
    10**5: r"lakh",
    10**6: r"million|(?<![a-z])(?:m|mn|mm|mil|mio)\b|usdm",
    10**7: r"crore",
    10**9: r"billion|(?<![a-z])(?:b|bn)\b",
    10**12: r"trillion",
    10**15: r"quadrillion",
}
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBER = re.compile(r"\d+(?:(?: ?, ?| )\d{3}(?!\d))*(?:\.\d+)?|\.\d+")
_FIGURE = re.compile(r"-?(?:[A-Z]{0,3}[$€£¥₹₩]|[A-Z]{3} )?[\d,.]+(?:[%°x ]\D*)?")
_UP = re.compile(r"up|rose|grew|above|an? (?:rise|increase)")
_HIGHEST = re.compile(r"peaked|(?:the |w\w+ at \w+ )?(?:high|highest|most|largest|longest|oldest|worst)\b")


def number_in(text):
    """The first number, negative after a minus or in an accountant's brackets."""
    if not (match := _NUMBER.search(text)):
        return None
    number = Fraction(re.sub(r"[, ]", "", match[0]))
    return -number if re.search(r"[-−–(↓▼]", text[: match.start()]) else number


def _scale_in(text):
    return next((size for word, size in _SCALES.items() if re.search(rf"\d {word}", text)), 1)


def _results(operation, numbers):
    """`change` and `difference` of two totals list the new cells, then as many old ones."""
    half = len(numbers) // 2
    new, old = sum(numbers[:half]), sum(numbers[half:])
    match operation:
        case None | "sum":
            return sum(numbers), True
        case "mean":
            return sum(numbers) / len(numbers), True
        case "difference":
            return abs(new - old), True
        case "change":
            return abs(100 * (new - old) / old), False
        case "ratio":
            return new / old, False
        case "share":
            return 100 * numbers[0] / sum(numbers[1:]), False
    raise ValueError(operation)


def _is_right(words, operation, cells, places, scales):
    if operation == "count":
        return len(cells) == (_WORDS.index(words.lower()) if words.isalpha() else number_in(words))
    numbers = list(map(number_in, cells))
    if len({_scale_in(cell) for cell in cells}) > 1:
        numbers, scales = [number * _scale_in(cell) for number, cell in zip(numbers, cells, strict=True)], [1]
    if operation in ("comparison", "all"):
        half = len(numbers) // 2
        if operation == "all":
            # Each step lists its new cells and then its old ones, which were the new ones of the step before.
            size = next(size for size in range(1, half) if places[:size] == places[3 * size : 4 * size])
            sums = list(map(sum, batched(numbers, size, strict=True)))
            return len({(new > old, new < old) for new, old in batched(sums, 2, strict=True)}) == 1
        step = sum(numbers[:half]) - sum(numbers[half:])
        return step == 0 if words in ("unchanged", "equal to") else step > 0 if _UP.fullmatch(words) else step < 0
    if operation == "rank":
        return numbers[0] == (max if _HIGHEST.match(words.lower()) else min)(numbers)
    expected, is_scaled = _results(operation, numbers)
    scale = _scale_in(words)
    digits = _NUMBER.search(words)[0]
    tolerance = Fraction(scale, 2 * 10 ** len(digits.partition(".")[2]))
    stated = number_in(words) * scale
    return any(abs(stated - expected * each) <= tolerance for each in (scales if is_scaled else [1]))


def _scales(cells, keys, surroundings):
    """A two-column table's header gives its scale. In others it may stand anywhere, and spare some rows."""

    def named(texts):
        return [size for size, sign in _SCALE_SIGNS.items() if any(re.search(sign, text, re.I) for text in texts)]

    if any("%" in cell.partition(" (")[0] for cell in cells):
        return [1]
    if len(keys) == 2 and (own := re.search(rf"\bin ({'|'.join(_SCALES)})", keys[1])) and not named(cells):
        return [_SCALES[own[1]]]
    return [1, *named(surroundings)]


def faults(row, entities, surroundings):
    """Yield "right", "wrong", "label" or "not recomputed" for each link, and "unlinked" for each stray number."""
    text, keys = row["text"], list(dict.fromkeys(key for entity in entities for key in entity))
    rest = text
    for link in row["cells"]:
        words, operation = text[link["start"] : link["end"]], link.get("operation")
        rest = rest[: link["start"]] + " " * len(words) + rest[link["end"] :]
        places = link["operands"] if operation else [link]
        cells = [entities[place["entity"]][place["key"]] for place in places]
        if not operation and _is_label(words, cells[0], link["key"] == keys[0] and len(keys) > 1):
            yield "label", words
        elif operation != "count" and _is_beyond(operation, cells, places, text[: link["start"]]):
            yield "not recomputed", words
        else:
            is_right = _is_right(words, operation, cells, places, _scales(cells, keys, surroundings))
            yield "right" if is_right else "wrong", words
    labels = " ".join([*keys, *surroundings])
    for number in re.findall(r"\d+", rest):
        if number not in labels and not (len(number) == 4 and number[2:] in labels):
            yield "unlinked", number


def _is_label(words, cell, is_first):
    """A name as its cell has it, or a date whose digits its cell holds. A lone number is a figure."""
    if (
        not is_first
        and _FIGURE.fullmatch(words)
        and not re.fullmatch(rf"\d{{4}}|\d\d? (?:{'|'.join(month_name[1:])})", words)
    ):
        return False
    return all(each[-2:].lstrip("0") in cell for each in re.findall(r"\d+", words))


def _is_beyond(operation, cells, places, before):
    """Times on a clock, and ranks among totals, whose operands do not show where each total ends."""
    if any(re.search(r"\d:\d|\d ?(?:h|min)\b.*\d", cell) for cell in cells):
        return True
    repeats = len(places) - len({(place["entity"], place["key"]) for place in places})
    return operation == "rank" and (repeats != 1 or before.rpartition(". ")[2].startswith("By "))
