"""Lower-cased test BLEU on E2E with few real texts, alone and beside texts that templates wrote for 1,000 tables."""

import random
import tempfile
from importlib.resources import files

from slotscribe import Table, read_tables
from slotscribe.metrics import corpus_bleu
from slotscribe.scripts import train_writer, write

TEMPLATES = files("slotscribe.scripts") / "examples" / "e2e_templates.yaml"


def main() -> None:
    train, test, draw = read_tables("e2e:train"), read_tables("e2e:test"), random.Random(0)
    real = [Table(table.entities, [draw.choice(table.references)]) for table in draw.sample(train.tables, 1000)]
    bare = read_tables([Table(table.entities) for table in draw.sample(train.tables, 1000)], train.schema)
    made = [Table(table.entities, [text.text]) for table, text in zip(bare.tables, write(TEMPLATES, bare), strict=True)]

    def bleu(tables: list[Table]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            writer = train_writer(read_tables(tables, train.schema), f"{folder}/writer")
        texts = [result["text"] for result in writer(test.tables)]
        return f"{corpus_bleu(texts, [table.references for table in test.tables], lowercase=True)['bleu']:.1f}"

    print("| real texts | alone | with template texts |\n|---|---|---|")
    for size in (50, 200, 1000):
        print(f"| {size} | {bleu(real[:size])} | {bleu(real[:size] + made)} |", flush=True)


if __name__ == "__main__":
    main()
