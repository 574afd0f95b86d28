"""The profiles of several corpora side by side, as text, HTML, JSON and plots."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from .advice import advise
from .lengths import GENERATED_ROWS, Shares, mean
from .page import Section, as_html, as_text
from .plots import Plot, Point
from .profile import Overlap, Profile

_LAST_BAR = 5


@dataclass(frozen=True)
class Analysis:
    corpora: list[Profile]

    def ranking(self) -> list[Profile]:
        """Easiest first."""
        return sorted(self.corpora, key=lambda profile: profile.difficulty.score)

    def to_dict(self) -> dict[str, Any]:
        corpora: list[dict[str, Any]] = [asdict(profile) | {"advice": advise(profile)} for profile in self.corpora]
        for row, profile in zip(corpora, self.corpora, strict=True):
            row["difficulty"]["score"] = profile.difficulty.score
        return {"corpora": corpora, "ranking": [profile.name for profile in self.ranking()]}

    def to_html(self) -> str:
        return as_html("Corpus analysis", [*self._sections(), *map(_labels, self.corpora)])

    def __str__(self) -> str:
        return as_text(self._sections())

    def lengths_plot(self) -> Plot:
        panels = {p.name: {name: _bars(each, 1) for name, each in p.mention_lengths.items()} for p in self.corpora}
        return Plot(panels, "tokens in a mention", "% of mentions", _bar_names(1))

    def ambiguity_plot(self) -> Plot:
        panels = {profile.name: {"ambiguity": _bars(profile.ambiguity, 0)} for profile in self.corpora}
        return Plot(panels, "concepts that a token is part of", "% of the vocabulary", _bar_names(0))

    def _sections(self) -> list[Section]:
        sections = [self._sizes(), self._lengths(), self._ambiguity(), *self._overlap(), self._difficulty()]
        return sections + [Section(f"Advice for {profile.name}", items=advise(profile)) for profile in self.corpora]

    def _table(self, corner: str, column: Callable[[Profile], dict[str, str]]) -> list[list[str]]:
        columns = [column(profile) for profile in self.corpora]
        names = dict.fromkeys(name for each in columns for name in each)
        header = [corner, *(profile.name for profile in self.corpora)]
        return [header, *([name, *(each.get(name, "") for each in columns)] for name in names)]

    def _sizes(self) -> Section:
        def column(profile: Profile) -> dict[str, str]:
            counts = {"train tokens": profile.tokens, "train vocabulary": profile.vocabulary}
            counts |= {f"{part} utterances": count for part, count in profile.utterances.items()}
            counts |= {"concepts": profile.concepts, "templates": profile.templates}
            return {name: f"{count:,}" for name, count in counts.items()}

        grammars = ", ".join(profile.name for profile in self.corpora if profile.generated)
        note = f"For {grammars}, the training set is {GENERATED_ROWS:,} generated utterances." if grammars else ""
        return Section("Size", note, table=self._table("", column))

    def _lengths(self) -> Section:
        table = self._table("", lambda p: {name: f"{mean(each):.2f}" for name, each in p.mention_lengths.items()})
        note = "Mean tokens in a mention. length_zipf is shown as if the lists had no frequencies."
        return Section("Mention lengths", note, table=table, plot=self.lengths_plot())

    def _ambiguity(self) -> Section:
        def column(profile: Profile) -> dict[str, str]:
            return {name: f"{bar.y:.1f}%" for name, bar in zip(_bar_names(0), _bars(profile.ambiguity, 0), strict=True)}

        note = "The share of the vocabulary by the number of concepts that a token is part of."
        return Section("Ambiguity", note, table=self._table("concepts", column), plot=self.ambiguity_plot())

    def _overlap(self) -> list[Section]:
        def column(overlap: Overlap | None) -> dict[str, str]:
            parts = ("utterances", "templates", "mentions", "tokens")
            return {part: f"{getattr(overlap, part):.1%}" for part in parts} if overlap else {}

        table = self._table("", lambda profile: column(profile.overlap))
        note = "The share of the test set that the training set also has."
        return [Section("Train-test overlap", note, table=table)] if table[1:] else []

    def _difficulty(self) -> Section:
        table = [["", "lookup error", "long mentions", "ambiguous tokens", "mean"]]
        for profile in self.ranking():
            parts = *asdict(profile.difficulty).values(), profile.difficulty.score
            table.append([profile.name, *(f"{part:.1%}" for part in parts)])
        order = " > ".join(profile.name for profile in self.ranking())
        return Section("Difficulty", f"Easiest first: {order}" if len(self.corpora) > 1 else "", table=table)


def _labels(profile: Profile) -> Section:
    table = [["", "mentions", "distinct", "mean length", "under uniform", "skew of uniform", "skew of length_zipf"]]
    for label, each in profile.labels.items():
        lengths = [f"{length:.2f}" for length in (each.mean_length, each.uniform_mean_length)]
        skews = [f"{skew:.0%}" for skew in (each.uniform_skew, each.length_zipf_skew)]
        table.append([label, f"{each.mentions:,}", f"{each.distinct:,}", *lengths, *skews])
    return Section(f"Labels of {profile.name}", "Skew is the share of mentions that would change length.", table=table)


def _bar_names(first: int) -> list[str]:
    return [*map(str, range(first, _LAST_BAR)), f"{_LAST_BAR}+"]


def _bars(shares: Shares, first: int) -> list[Point]:
    return [
        Point(bar - first, 100 * sum(share for number, share in shares.items() if min(number, _LAST_BAR) == bar))
        for bar in range(first, _LAST_BAR + 1)
    ]
