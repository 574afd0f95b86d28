"""The wordings that a writer must not use, as nothing shows when they are true."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from slotscribe.checking.text.tokens import FUNCTION_WORDS
from slotscribe.facts import lexicon
from slotscribe.slots.words import split_words
from slotscribe.tables.schema import Schema, key_words

from ...writer.formulas import Formula, amounts_at
from ...writer.probes import AMOUNTS
from .contrasts import open_contrasts
from .cues import BEYOND, HISTORY, JUDGEMENTS, SENSES, find, is_foreign_number
from .leaning import leaning
from .padding import empty_sentences, extras
from .stops import is_german
from .units import NUMBER, Sentence, Unit
from .wordings import ANYWHERE, Gap, Usage

_OPPOSITES = (
    {"up", "down", "flat"},
    {"more", "less", "same"},
    {"better", "worse"},
    {"best", "worst"},
    {"highest", "lowest"},
)
_OF_LABELS = ("label", "month", "weekday")
_COMPARING = ("sign", "top", "bottom", "spread", "distance", *AMOUNTS)
_GENRE = 0.3  # a name in this share of the texts is fixed wording
_ALWAYS = 0.9
_LEAST_USES = 10  # to see which amounts a number stands for


def unaligned(sentences: Sequence[Sentence], schema: Schema, keys: Sequence[str]) -> dict[Unit, str]:
    """Numbers and names that are in no cell, and are not fixed wording such as "out of 10"."""
    phrases = [*schema.ignore, *(phrase for own in schema.words.values() for phrase in own), *keys]
    declared = {word.lower() for phrase in phrases for word in (*split_words(phrase), *key_words(phrase))}
    plain = [(s, at, unit) for s in sentences for at, unit in enumerate(s.units) if not unit.slot]
    spread = Counter(word for word, _ in {(s.words(unit), s.text) for s, _, unit in plain})
    texts, has_proper_nouns = len({s.text for s in sentences}), not is_german([unit.symbol for *_, unit in plain])
    is_english = any(word in spread for word in ("the", "The"))
    numbers = [(s, at, u) for s in sentences for at, u in enumerate(s.units) if u.symbol == NUMBER]
    contexts = {u: tuple(each.symbol for each in s.units[max(0, at - 1) : at + 2]) for s, at, u in numbers}
    alike, same = Counter(contexts.values()), Counter((contexts[u], s.words(u)) for s, _, u in numbers)
    found = {}
    for sentence, at, unit in plain:
        word = sentence.words(unit)
        if word.lower() in declared:
            continue
        if unit.symbol == NUMBER:
            is_doubtful = same[contexts[unit], word] < max(5, _ALWAYS * alike[contexts[unit]])
        else:
            is_name = has_proper_nouns and at > 0 and len(word) > 1 and word[0].isupper()
            is_number = any(map(str.isdecimal, word)) or (not is_english and is_foreign_number(unit.symbol))
            is_doubtful = (is_name or is_number) and spread[word] < _GENRE * texts
        if is_doubtful or unit.is_foreign:
            found[unit] = word
    return found


def add_doubts(usage: Usage, schema: Schema, keys: Sequence[str], least_uses: int) -> Counter[str]:
    """Returns the wordings that seem to depend on the table in a way that nothing explains."""
    sentences = [sentence for sentence in usage.gaps if sentence not in usage.slips]
    unknown = unaligned(list(usage.gaps), schema, keys)
    declared = {word.lower() for phrase in (*keys, *schema.ignore) for word in key_words(phrase)}
    avoided = {tuple(split_words(phrase.lower())) for phrase in schema.avoid}
    leaners, added, empty = leaning(usage, sentences), extras(usage), empty_sentences(usage, schema)
    contrasts, unexplained = open_contrasts(usage, {word for _, word in leaners}), Counter[str]()
    for sentence in usage.slips:
        sentence.doubts.append("")
    for sentence in sentences:
        is_empty = sentence in empty and not any(unit in unknown for unit in sentence.units)
        wordings = [empty[sentence]] if is_empty else []
        for gap in usage.gaps[sentence]:
            wordings += [*added.get(gap.units[0], ()), *_beyond(usage, gap)] if gap.units else ()
            sentence.doubts += [""] * len(find(avoided, gap.run.words))
            for unit, word in zip(gap.units, gap.run.words, strict=True):
                if unit in unknown and not _stands_for_a_cell(usage, gap, unit, word):
                    sentence.doubts.append(unknown[unit])
                elif (sentence, word) in leaners or (gap.run, word) in contrasts or _is_loose(usage, gap, word):
                    wordings.append(word)
                elif usage.counts[word] < least_uses:
                    sentence.doubts.append("")
        wordings = [each for each in wordings if not declared.issuperset(key_words(each))]
        sentence.doubts += [""] * bool(wordings)
        unexplained.update({empty[sentence]} & set(wordings) if is_empty else set(wordings))
    return unexplained


def _stands_for_a_cell(usage: Usage, gap: Gap, unit: Unit, word: str) -> bool:
    """As a nickname does for a label, or "above 30" for a range."""
    finding = usage.finding(gap.word(word))
    conditions = [claim.condition for claim in finding.explanations]
    if unit.symbol == NUMBER or is_foreign_number(word):
        return finding.count >= _LEAST_USES and any(each.probe.question in (*AMOUNTS, "one") for each in conditions)
    return any(each.probe.question in _OF_LABELS and each.codes.bit_count() == 1 for each in conditions)


def _beyond(usage: Usage, gap: Gap) -> Iterator[str]:
    """Causes, prospects and history, unless they are how the texts bring in a slot."""
    words = gap.run.words
    for start, end in find(HISTORY, words):
        if not _is_fixed(usage, gap, words[start]):
            yield " ".join(words[start:end])
    for start, end in find(BEYOND, words):
        stop = next((at for at in range(end, len(words)) if words[at] in ",.;!)"), None)
        if stop is not None and not _is_fixed(usage, gap, words[start]):
            yield " ".join(words[start:stop])


def _is_fixed(usage: Usage, gap: Gap, word: str) -> bool:
    """Whether the texts have this word wherever they have its slots."""
    return len(usage.uses[gap.word(word)]) >= _ALWAYS * len(usage.uses[gap.frame])


def _keeps_its_sign(usage: Usage, gap: Gap, word: str, step: Formula) -> bool:
    rows, others = np.array([each.place for each in usage.uses[gap.word(word)]]).T
    signs = np.sign(amounts_at(usage.stack, step, rows, others))
    return len(signs) > 1 and len(set(signs.tolist())) == 1


def _is_loose(usage: Usage, gap: Gap, word: str) -> bool:
    """Whether a word of judgement, direction, rank or outcome is tied to no comparison.

    A word that says the same of every table needs none: "a high of", "rain fell".
    """
    if word in JUDGEMENTS:
        return not (_is_fixed(usage, gap, word) or usage.own_explanations(gap, word))
    if word not in SENSES:
        return False
    sense, steps = SENSES[word], [each for each in (gap.run.before, gap.run.after) if each and each.second]
    if steps and sense in ("up", "down", "more", "less") and _keeps_its_sign(usage, gap, word, steps[0]):
        return False
    opposites = next((senses - {sense} for senses in _OPPOSITES if sense in senses), set())
    if sum(SENSES.get(other) in opposites for rival in usage.uses[gap.frame] for other in rival.run.words) > 1:
        wordings = (each for each in gap.wordings() if each.kind != ANYWHERE and {word, sense} & {*each.words})
        shared = usage.finding(gap.frame).explanations
        return all(claim in shared for each in wordings for claim in usage.finding(each).explanations)
    claims = (claim for each in usage.gaps[gap.sentence] for claim in usage.explanations(each))
    if any(claim.condition.probe.question in _COMPARING for claim in claims):
        return False
    if word in lexicon.OUTCOMES or sense == "multiple":
        return not _is_fixed(usage, gap, word)
    is_about_rows = usage.stack.has_rows and any(unit.holders for unit in gap.sentence.units)
    return is_about_rows and sense not in ("up", "down") and word not in FUNCTION_WORDS
