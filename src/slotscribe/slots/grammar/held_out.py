"""Splits that share no template and no mention, so that a score on generated data says something of new text."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from slotscribe.files.errors import InputError

from ..utterance import Utterance
from .automaton import Automaton
from .extraction import extract_grammar
from .grammar import Grammar, Rows, Template, Values, listed
from .pools import MAX_SPELLED_RANGE
from .references import References, Target
from .syntax import TOKEN_BREAK, parse

logger = logging.getLogger(__name__)


def split_shares(dev: float, test: float) -> dict[str, float]:
    if not (dev >= 0 and test >= 0 and 0 < dev + test < 1):
        raise InputError("the shares of dev and test must add up to more than nothing and less than the whole")
    return {name: share for name, share in (("train", 1 - dev - test), ("dev", dev), ("test", test)) if share}


def split_grammar(grammar: Grammar, dev: float = 0.1, test: float = 0.1, seed: int = 0) -> dict[str, Grammar]:
    """Return a grammar for `train`, and for `dev` and `test` if they have a share.

    Train keeps a template for every intent and label. A list with fewer values than there are splits, such as on and
    off, is a closed class, and all splits use it.
    """
    dealer = _Dealer(split_shares(dev, test), np.random.default_rng(seed % 2**64))
    references = References(grammar)
    targets = {template: set(references.needs(parse(template.text)).slots) for template in Automaton(grammar).templates}
    used = {target for each in targets.values() for target in each}
    lists = dealer.lists(grammar.lists, used)
    templates = dealer.templates(targets)
    grammars = {}
    for part in dealer.shares:
        chosen = [template for template in targets if templates[_wording(template)] == part]
        grammars[part] = Grammar(chosen, grammar.rules, {name: parts[part] for name, parts in lists.items()})
        grammars[part].templates = Automaton(grammars[part]).templates
        if not grammars[part].templates:
            raise InputError(
                f"no template can be spared for {part}: train keeps one for each intent and label, and a template "
                "is held out whole. Write more templates, or write some alternatives as templates of their own"
            )
    return grammars


def rows_within(grammar: Grammar, utterances: Iterable[Utterance]) -> list[Utterance]:
    """Return the utterances whose template and mentions all belong to `grammar`."""
    wordings = set(map(_wording, grammar.templates))
    spellings = {label: {mention.text for mention in mentions} for label, mentions in grammar.mentions().items()}
    return [
        row
        for row in utterances
        if all(row.text[span.start : span.end] in spellings.get(span.label, ()) for span in row.spans)
        and all(_wording(template) in wordings for template in extract_grammar([row]).templates)
    ]


def _key(text: str) -> str:
    return "".join(text.replace(TOKEN_BREAK, "").split()).casefold()


def _wording(template: Template) -> str:
    return _key(template.text).rstrip(".?!")


class _Dealer:
    def __init__(self, shares: dict[str, float], random: np.random.Generator) -> None:
        self.shares, self.random = shares, random
        self.held = list(shares)[1:]
        self.part_of: dict[str, str] = {}
        """Each mention's split, which holds for every list that has it."""

    def wanted(self, count: int) -> Counter[str]:
        """How many of `count` things each held-out split gets: at least one, if train keeps one."""
        wanted: Counter[str] = Counter()
        for index, part in enumerate(self.held):
            spare = count - wanted.total() - len(self.held) + index
            wanted[part] = min(max(1, round(self.shares[part] * count)), max(spare, 1))
        return wanted

    def templates(self, targets: dict[Template, set[Target]]) -> dict[str, str]:
        teaches: dict[str, set[tuple[str, str | None]]] = {}
        intents: dict[str | None, list[str]] = {}
        for template, each in targets.items():
            if (wording := _wording(template)) not in teaches:
                intents.setdefault(template.intent, []).append(wording)
            teaches.setdefault(wording, set()).update([("intent", template.intent)], (("label", t.label) for t in each))
        in_train = Counter(lesson for lessons in teaches.values() for lesson in lessons)
        parts, given = dict.fromkeys(teaches, "train"), Counter[str]()
        for wordings in intents.values():
            wanted = self.wanted(len(wordings))
            for wording in map(wordings.__getitem__, self.random.permutation(len(wordings))):
                if +wanted and all(in_train[lesson] > 1 for lesson in teaches[wording]):
                    part = parts[wording] = min(+wanted, key=lambda name: given[name] / self.shares[name])
                    in_train.subtract(teaches[wording])
                    wanted[part] -= 1
                    given[part] += 1
        return parts

    def lists(self, lists: dict[str, Values], used: set[Target]) -> dict[str, dict[str, Values]]:
        split: dict[str, dict[str, Values]] = {}
        shared = []
        # Short lists choose first, while every split can still have one of their values.
        for name in sorted({target.list for target in used}, key=lambda name: (len(lists[name]), name)):
            values = lists[name]
            if isinstance(values, range) and len(values) > MAX_SPELLED_RANGE:
                ends = np.cumsum([0, *self.shares.values()]) * len(values)
                split[name] = {p: values[round(ends[at]) : round(ends[at + 1])] for at, p in enumerate(self.shares)}
                continue
            if isinstance(values, Rows):
                columns = sorted({target.column for target in used if target.list == name and target.column})
                keys = self.row_keys(values, columns)
            else:
                values = listed(values)
                keys = [[_key(mention.text), _key(mention.value or mention.text)] for mention in values]
            parts = self.deal(keys)
            shared += [name] * (parts is None)
            split[name] = {part: values if parts is None else _those(values, parts, part) for part in self.shares}
        if shared:
            logger.warning("too few values to hold out, so all splits use them: %s", ", ".join(sorted(shared)))
        return {name: split[name] for name in lists if name in split}

    def row_keys(self, rows: Rows, columns: list[str]) -> list[list[str]]:
        """Hold out the cells of all columns or, if that would tie nearly all rows together, of the most varied."""
        columns.sort(key=lambda column: -len({row.get(column) for row in rows.cells}))
        while True:
            keys = [[_key(row[column]) for column in columns if column in row] or [""] for row in rows.cells]
            if len(columns) == 1 or len(set(_groups(keys))) >= len(self.shares):
                return keys
            columns.pop()

    def deal(self, keys: list[list[str]]) -> list[str] | None:
        """Return each entry's split, or None for a closed class. Entries that share a key stay together."""
        groups = _groups(keys)
        names = list(dict.fromkeys(groups))
        if len(names) < len(self.shares):
            self.part_of.update({key: "train" for each in keys for key in each if key not in self.part_of})
            return None
        claims: dict[str, set[str]] = {name: set() for name in names}
        for group, each in zip(groups, keys, strict=True):
            claims[group].update(self.part_of[key] for key in each if key in self.part_of)
        # A group that other lists have put in two splits can go in neither.
        parts = {name: next(iter(claim)) if len(claim) == 1 else "" for name, claim in claims.items() if claim}
        free = [names[index] for index in self.random.permutation(len(names)) if names[index] not in parts]
        wanted = self.wanted(len(names)) - Counter(parts.values())
        queue = (
            ["train"] * ("train" not in parts.values())
            + list(wanted)
            + list((wanted - Counter(list(wanted))).elements())
        )
        parts |= dict.fromkeys(free, "train") | dict(zip(free, queue, strict=False))
        for group, each in zip(groups, keys, strict=True):
            self.part_of.update(dict.fromkeys(each, parts[group]) if parts[group] else {})
        return [parts[group] for group in groups]


def _groups(keys: Sequence[Sequence[str]]) -> list[str]:
    """Name each entry's group, where entries that share a key, directly or through others, are one group."""
    parent: dict[str, str] = {}

    def root(key: str) -> str:
        while (above := parent.setdefault(key, key)) != key:
            parent[key] = key = parent[above]
        return key

    for first, *others in keys:
        for other in others:
            parent[root(other)] = root(first)
    return [root(each[0]) for each in keys]


def _those(values: Values, parts: list[str], wanted: str) -> Values:
    kept = [part == wanted for part in parts]
    if isinstance(values, Rows):
        return Rows(list(compress(values.cells, kept)), list(compress(values.weights, kept)))
    return list(compress(listed(values), kept))
