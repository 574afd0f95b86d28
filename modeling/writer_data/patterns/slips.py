"""Mistakes in the training texts, such as "rose" for a fall. One of them would unbind its word from its fact."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ...writer.probes import NO_ANSWER
from .evidence import UNLIKELY, Evidence, shares
from .units import Sentence
from .wordings import RUN, SENSE, WORD, Gap, Usage, Wording

_FEW_USES = 8
_SELDOM = 0.45  # of the share of exceptions that chance would give
_CLEAR_FRAME = 12.0  # nats
_CLEAR_WORDING = 3.0
_QUESTIONS = ("sign", "top", "bottom")


def find_slips(usage: Usage) -> set[Sentence]:
    """The sentences that go against the one question that best parts the wordings between the same slots."""
    frames: dict[Wording, list[Wording]] = defaultdict(list)
    for wording, gaps in usage.uses.items():
        if wording.kind in (RUN, WORD, SENSE) and any(word.isalpha() for word in wording.words):
            frames[gaps[0].frame].append(wording)
    found = {gap.sentence for frame, wordings in frames.items() for gap in _in_frame(usage, frame, wordings)}
    # A sentence with words of its own, such as "shared" for a tie, means something else.
    words = {sentence: {word for gap in usage.gaps[sentence] for word in gap.run.words} for sentence in found}
    among = Counter(word for own in words.values() for word in own)
    return {s for s in found if not any(among[word] >= max(3, 0.8 * usage.counts[word]) for word in words[s])}


def _in_frame(usage: Usage, frame: Wording, wordings: list[Wording]) -> Iterator[Gap]:
    evidence = usage.evidence[frame.of_pair]
    columns = [at for at, (probe, _) in enumerate(evidence.coded) if probe.question in _QUESTIONS]
    usual = evidence.peers(frame.keys, usage.uses[frame][0].place)[1][columns].clip(1e-3)
    codes = {wording: _codes(evidence, usage.uses[wording])[:, columns] for wording in wordings}
    gains = {wording: _gains(own, usual) for wording, own in codes.items()}
    totals = sum((gains[each] - 1).clip(0) for each in wordings if each.kind == RUN) - evidence.costs[columns]
    if not columns or totals[best := int(totals.argmax())] < _CLEAR_FRAME:
        return
    for wording in wordings:
        gaps, own = usage.uses[wording], codes[wording][:, best]
        [(code, count)] = Counter(own.tolist()).most_common(1)
        if len(gaps) < _FEW_USES:
            is_clear = wording.kind == RUN and not usage.finding(wording).explanations
        else:
            # What has no exception and explains as much is the better reading.
            least = max(_CLEAR_WORDING, usage.finding(wording).strength if count < len(gaps) else 0)
            is_clear = 1 - count / len(gaps) < _SELDOM * (1 - usual[best, code]) and gains[wording][best] > least
        if is_clear:
            odd = (gap for gap, each in zip(gaps, own, strict=True) if each != code or 2 * count <= len(gaps))
            yield from (gap for gap in odd if not _is_vouched_for(usage, gap, wording, columns[best]))


def _is_vouched_for(usage: Usage, gap: Gap, wording: Wording, column: int) -> bool:
    """Whether its longer wording, or another word, goes with this answer, as "drew" does with equal goals."""
    if wording.kind == WORD and len(alike := usage.uses[gap.run]) > 2:
        codes = _codes(usage.evidence[wording.of_pair], [gap, *alike])[:, column]
        if 2 * (codes[1:] == codes[0]).sum() > len(alike):
            return True
    others = (each for each in usage.gaps[gap.sentence] if each.place == gap.place)
    findings = (usage.finding(each.word(word)) for each in others for word in each.run.words)
    return any(int(f.codes[column]).bit_count() == 1 and f.code_chances[column] < UNLIKELY for f in findings)


def _codes(evidence: Evidence, gaps: Sequence[Gap]) -> np.ndarray:
    return evidence.codes[[evidence.index[gap.place] for gap in gaps]]


def _gains(codes: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """For each question, how much likelier these answers are by their own shares than by the usual ones, in nats."""
    used = shares(codes)[:, :NO_ANSWER]
    return len(codes) * (used * np.log(used.clip(1e-9) / usual[:, :NO_ANSWER])).sum(1)
