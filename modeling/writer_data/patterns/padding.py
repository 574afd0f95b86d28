"""Sentences and phrases that no fact calls for, such as "Staff morale is high" or "after a late start"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from slotscribe.tables.schema import Schema

from .evidence import Claim, Place
from .units import Sentence, Unit
from .wordings import Gap, Usage, Wording

_LONGEST_RUN = 40  # words
_LEAST_USES = 4
_SURE = 12.0  # nats, where the words are all that a sentence has
_NARROWS = 0.85  # a condition that holds in fewer of the places where a wording could have stood
_IDLE = ("position", "age", "total")


def empty_sentences(usage: Usage, schema: Schema) -> dict[Sentence, str]:
    """Those with no number, no new label and no condition of their own, each with its words."""
    outline, alike = usage.stack.outline, defaultdict[object, list[Sentence]](list)
    names = {*schema.name_keys, *outline.series}
    for sentence in usage.gaps:
        labels = {(u.slot.formula.keys[0], u.row) for u in sentence.units if u.slot}
        has_number = any(unit.slot and not unit.holders for unit in sentence.units)
        is_news = sentence.previous is None or any(key not in names for key, _ in labels - _labels_before(sentence))
        # Labels with hardly a word beside them are a fragment.
        is_news &= sum(unit.symbol.isalpha() for unit in sentence.units) > 1 or len(labels) > 1
        if not has_number and not (labels and is_news) and sentence not in usage.slips:
            alike[tuple(gap.run for gap in usage.gaps[sentence])].append(sentence)
    found: dict[Sentence, str] = {}
    for sentences in alike.values():
        gaps = usage.gaps[sentences[0]]
        if not any(_tells(usage, gap, sentences) for gap in gaps):
            found |= dict.fromkeys(sentences, " … ".join(map(_words, gaps)).strip().removesuffix(" ."))
    return found


def _labels_before(sentence: Sentence) -> set[tuple[str, int]]:
    found = set()
    while sentence.previous:
        sentence = sentence.previous
        found |= {(key, row) for unit in sentence.units for key, rows in unit.holders.items() for row in rows}
    return found


def _tells(usage: Usage, gap: Gap, sentences: Sequence[Sentence]) -> bool:
    finding = usage.finding(gap.run)
    is_sure = finding.count >= _LEAST_USES and finding.strength > _SURE
    claims = [claim for claim in finding.explanations if is_sure and claim.condition.probe.question not in _IDLE]
    if gap.run.before or gap.run.after:
        return bool(claims)
    # With no slot, it took its row from the sentence before, and with it all that made that row worth naming.
    before = {usage.gaps[each.previous][0].frame for each in sentences if each.previous}
    places = [(other.sentence.rows[0],) * 2 for frame in before for other in usage.uses[frame]]
    return any(not places or _narrows(usage, claim, places) for claim in claims)


def extras(usage: Usage) -> dict[Unit, list[str]]:
    """Words put into a run that the texts also have without them. Each is listed under its gap's first unit."""
    settings: dict[tuple[Wording, tuple[Wording, ...]], list[Gap]] = defaultdict(list)
    for sentence, gaps in usage.gaps.items():
        for at, gap in enumerate(gaps if sentence not in usage.slips else ()):
            neighbours = tuple(other.run for other in (*gaps[max(0, at - 1) : at], *gaps[at + 1 : at + 2]))
            settings[gap.run, neighbours].append(gap)
    found: dict[Unit, list[str]] = {}
    for (_, neighbours), gaps in settings.items():
        gap, run = gaps[0], gaps[0].run
        for start, end in _cuts(run.words):
            shorter = run._replace(words=run.words[:start] + run.words[end:])
            # "Sales at Oak rose" is not "Oak led" with two more words, but a last clause can follow anything.
            is_clause = run.words[start] in ",;–—" and not run.after
            plain = usage.uses.get(shorter, []) if is_clause else settings.get((shorter, neighbours), [])
            if len(plain) < max(2, len(gaps) / 4):
                continue
            own = (claim for word in run.words[start:end] for claim in usage.finding(gap.word(word)).explanations)
            # It may narrow what the shorter run needs, as "a win" does "at least a point".
            if not any(_narrows(usage, claim, [each.place for each in plain]) for claim in own):
                words = " ".join(word for word in run.words[start:end] if word[0].isalnum())
                found |= {each.units[0]: [words] for each in usage.uses[run] if is_clause or each in gaps}
                break
    return found


def _narrows(usage: Usage, claim: Claim, places: Sequence[Place]) -> bool:
    return bool(usage.holds(claim, places).mean() < _NARROWS)


def _cuts(words: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    for size in range(2, len(words) + 1 if len(words) <= _LONGEST_RUN else 0):
        for start in range(len(words) - size + 1):
            if sum(word[0].isalpha() for word in words[start : start + size]) >= 2:
                yield start, start + size


def _words(gap: Gap) -> str:
    return gap.sentence.text[gap.units[0].start : gap.units[-1].end] if gap.units else ""
