"""The same words as people type them: in another case, with other punctuation, or with a slip."""

from collections.abc import Callable, Sequence
from random import Random

from .segments import Segment

# For the context and for the mentions.
_CASES: tuple[tuple[Callable[[str], str], Callable[[str], str]], ...] = (
    *[(str.lower, str.lower)] * 6,
    *[(str, str.capitalize)] * 2,
    (str.capitalize, str.capitalize),
    (str.upper, str.upper),
)
_AROUND = (("", ","), ("", ","), ("", ";"), ('"', '"'), ("'", "'"), ("(", ")"), ("“", "”"), ("«", "»"), (":", ","))
_ENDINGS = (".", ".", "?", "?", "!")


def retype(segments: list[Segment], random: Random) -> list[Segment]:
    chance = random.random()
    if chance < 0.2:
        around, inside = random.choice(_CASES)
        segments = [Segment([*map(around, c)], label, [*map(inside, m)], hidden) for c, label, m, hidden in segments]
    if chance < 0.03 or chance > 0.95:
        context = segments[0].context
        segments = _with_context(segments, 0, [*map(str.capitalize, context[:1]), *context[1:]])
    chance = random.random()
    if chance < 0.12:
        context = segments[-1].context
        ending = context[:-1] if context and context[-1] in _ENDINGS else [*context, random.choice(_ENDINGS)]
        return _with_context(segments, len(segments) - 1, ending)
    if chance < 0.17 and len(segments) > 1:
        at, (opening, closing) = random.randrange(len(segments) - 1), random.choice(_AROUND)
        segments = _with_context(segments, at, [*segments[at].context, *opening])
        return _with_context(segments, at + 1, [closing, *segments[at + 1].context])
    return segments


def mistype(word: str, random: Random) -> str:
    if word.isdigit():
        return str(random.randrange(10 ** min(len(word), 9)))
    if not word.isalnum() or len(word) < 3:
        return word
    at = random.randrange(len(word))
    typed = random.choice(word[1:])
    return word[:at] + (typed.upper() if word[at].isupper() else typed) + word[at + (random.random() < 0.5) :]


def _with_context(segments: list[Segment], at: int, context: Sequence[str]) -> list[Segment]:
    return [*segments[:at], segments[at]._replace(context=context), *segments[at + 1 :]]
