"""The paper's guidelines, applied to one corpus."""

from collections.abc import Iterator

from .profile import Profile

FEW_TEMPLATES, ENOUGH_TEMPLATES = 250, 500
_SKEWED, _LEAST_MENTIONS, _MOST_LABELS = 0.2, 20, 5
_REPEATED_TEST, _MANY_NEW_MENTIONS = 0.05, 0.25


def advise(profile: Profile) -> list[str]:
    return [_on_templates(profile), *_on_lengths(profile), *_on_mentions(profile), *_on_the_test_set(profile)]


def _on_templates(profile: Profile) -> str:
    count = f"{profile.templates:,} template{'s' * (profile.templates != 1)}"
    count += ", counting each way through the alternatives" * profile.generated
    if profile.templates < FEW_TEMPLATES:
        return (
            f"Fewer than {FEW_TEMPLATES} templates: there {'is' if profile.templates == 1 else 'are'} {count}. Write "
            f"more, or label sentences with new wordings. In the paper, F1 rose fast up to {FEW_TEMPLATES} or more."
        )
    return (
        f"There are {count}. In the paper, the gain from more slowed between {FEW_TEMPLATES} and {ENOUGH_TEMPLATES}; "
        "`slotscribe study templates` measures it for labelled data."
    )


def _on_lengths(profile: Profile) -> Iterator[str]:
    skewed = [
        (label, each)
        for label, each in profile.labels.items()
        if each.uniform_skew >= _SKEWED and each.mentions >= _LEAST_MENTIONS
    ]
    skewed.sort(key=lambda pair: -pair[1].uniform_skew * pair[1].mentions)
    for label, each in skewed[:_MOST_LABELS]:
        yield (
            f"Uniform sampling would skew the lengths of {label!r}: {each.uniform_skew:.0%} of its mentions would "
            f"change length, and the mean would go from {each.mean_length:.1f} to {each.uniform_mean_length:.1f} "
            "tokens. Keep its frequencies, as the distribution `real` does."
        )
    if others := [repr(label) for label, _ in skewed[_MOST_LABELS:]]:
        yield f"It would also skew {', '.join(others)}."


def _on_mentions(profile: Profile) -> Iterator[str]:
    share = profile.new_mentions
    if share >= _MANY_NEW_MENTIONS and (profile.overlap or not profile.generated):
        which = "the test mentions are" if profile.overlap else "the mentions in new text will be"
        yield (
            f"About {share:.0%} of {which} new, and filling templates makes no new ones. "
            "Add value lists with `lists=`, or label more sentences."
        )


def _on_the_test_set(profile: Profile) -> Iterator[str]:
    if profile.overlap and profile.overlap.utterances >= _REPEATED_TEST:
        yield (
            f"{profile.overlap.utterances:.0%} of the test utterances are also in the training set, "
            "so test scores overstate how a tagger does on unseen sentences."
        )
    if profile.overlap and profile.overlap.unseen_labels:
        yield f"The training set lacks these labels of the test set: {', '.join(profile.overlap.unseen_labels)}."
