"""The confined jobs of the tagger's tab: reading an upload, and sampling a grammar."""

from dataclasses import dataclass, field
from pathlib import Path
from random import sample
from tempfile import TemporaryDirectory

from slotscribe import Grammar, InputError, Utterance, generate, parse_grammar, write_utterances
from slotscribe.files.inputs import read_text
from slotscribe.files.yaml_files import parse_yaml
from slotscribe.sources.grammars import read_sources

from . import limits
from .uploads import opened

SUFFIXES = (".yaml", ".yml", ".jsonl", ".ndjson", ".json", ".conll", ".bio", ".iob", ".tsv", ".txt")
SENTENCES = 5_000
_SHOWN = 8


@dataclass
class Upload:
    """A file as a grammar to edit. Until that is edited, training reads the file's own sentences and lists."""

    text: str = ""
    utterances: list[Utterance] = field(default_factory=list)
    rest: Grammar = field(default_factory=Grammar)


@dataclass
class Samples:
    shown: list[Utterance]
    labels: list[str]
    distinct: int
    jsonl: bytes


def read_upload(upload: str) -> Upload:
    with opened(upload, SUFFIXES) as file:
        if file.suffix.lower() in (".yaml", ".yml"):
            text = read_text(file)
            document = parse_yaml(text, file)
            # Rasa's data names no files. All other YAML goes to `parse_grammar`, which reads none.
            if not (isinstance(document, dict) and "nlu" in document):
                return Upload(_short_enough(text))
        read = read_sources(file)
        limits.at_most(limits.UPLOADED_SENTENCES, len(read.utterances), "sentences", file.name)
        for row in read.utterances:
            check_sentence(row.text, len(row.tokens))
        if not read.grammar.templates and not any(row.spans or row.intent for row in read.utterances):
            raise InputError("no sentence here has a labelled slot or an intent", file)
        read.combined().save(extracted := Path(f"{file.name}.yaml"))
        return Upload(_short_enough(read_text(extracted)), read.utterances, read.grammar)


def sample_grammar(text: str) -> Samples:
    """Also refuses what would be too much to train on."""
    grammar = parse_grammar(_short_enough(text))
    generated, rows = generate(grammar, n=SENTENCES), []
    mentions = grammar.mentions()
    limits.at_most(limits.LABELS, len(generated.layout.labels), "labels", "the grammar")
    limits.at_most(limits.LIST_VALUES, sum(map(len, mentions.values())), "values for its labels", "the grammar")
    for values in mentions.values():
        for mention in values:
            check_sentence(mention.text, len(mention.tokens))
    for row in generated:
        check_sentence(row.text, len(row.tokens))
        rows.append(row)
    with TemporaryDirectory(prefix="slotscribe-") as folder:
        write_utterances(rows, file := Path(folder, "sentences.jsonl"))
        jsonl = file.read_bytes()
    distinct = list({row.text: row for row in rows}.values())
    return Samples(sample(distinct, min(_SHOWN, len(distinct))), sorted(generated.layout.labels), len(distinct), jsonl)


def check_sentence(text: str, words: int) -> None:
    subject = f"the text that begins {text[:30]!r}"
    limits.at_most(limits.SENTENCE_CHARACTERS, len(text), "characters", subject)
    limits.at_most(limits.SENTENCE_WORDS, words, "words", subject)


def _short_enough(grammar: str) -> str:
    limits.at_most(limits.GRAMMAR_CHARACTERS, len(grammar), "characters", "the grammar")
    return grammar
