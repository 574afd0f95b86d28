"""Fuzz a parser with atheris: `python tests/fuzz/parsers.py grammar|template|rasa -max_total_time=60`.

Any input must be read soundly or refused with an `InputError`. What fails belongs in test_findings.py.
"""

import json
import logging
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

SEEDS = {
    "grammar": [
        'format_version: 1\ntemplates:\n a:\n - "[<r>] {x:y} {t.c} {n}"\n - {template: b, weight: 2, distinct: no}\n'
        "rules:\n r: [a, b]\nlists:\n x: &x [a, {value: b, synonyms: [c], weight: 3}, {text: d e, tokens: [d, e]}]\n"
        " z: *x\n n: {range: [1, 9], step: 2}\n t: {rows: [{c: a, row_weight: 2}]}\npretokenized: true\n"
    ],
    "template": ["[<r>] (/2/ a|b¦c) {x:y} \\( {x}, {t.c}{n}.", "a[s] ({x}|<r> é) [{n}]?"],
    "rasa": ["to [a b](c:d) [e](f)", '[a]{"entity": "b", "role": "c", "value": 1} [d][{"entity": "e"}]'],
}


def grammar(text, folder):
    from slotscribe import Utterance, generate, parse_grammar, read_grammar

    parsed = parse_grammar(text)
    parsed.save(folder / "grammar.yaml")
    assert read_grammar(folder / "grammar.yaml") == parsed
    for row in generate(parsed, n=4):
        assert row.tokens and row == Utterance.from_spans(row.text, row.spans, row.intent, row.tokens)


def template(text, folder):
    lists = {"x": ["X", "Y z."], "n": {"range": [1, 9]}, "t": {"rows": [{"c": "C"}]}}
    grammar(json.dumps({"templates": [text], "rules": {"r": "[b]"}, "lists": lists}, ensure_ascii=False), folder)


def rasa(text, folder):
    from slotscribe import Utterance, read_utterances, write_utterances
    from slotscribe.slots.formats import rasa_markup

    row = Utterance.from_spans(*rasa_markup.parse(text), "intent")
    write_utterances([row], folder / "nlu.yml")
    assert read_utterances(folder / "nlu.yml") == [row]


def main(name, *options):
    import atheris

    with atheris.instrument_imports(include=["slotscribe"]):
        import slotscribe.grammar.generated
        import slotscribe.grammar.yaml_writer

    def run(data):
        with suppress(slotscribe.InputError):
            globals()[name](data.decode(errors="ignore"), Path(folder))

    logging.disable()
    with TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        for number, seed in enumerate(SEEDS[name]):
            (corpus / str(number)).write_text(seed, encoding="utf-8")
        atheris.Setup([name, str(corpus), *options], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
