"""Games a second, in training and in decoding, beside the literal fp32 rendering of hierarchical-k at width 300.

SLOTSCRIBE_DATA=... python benchmarks/writer_speed.py
"""

import resource
import runpy
import time
from pathlib import Path

import torch

from slotscribe import read_tables
from slotscribe.modeling.writer import WriterTokenizer
from slotscribe.modeling.writer_data.corpus import prepare, training_rows
from slotscribe.scripts.recipes.train_writer import fit, new_writer
from slotscribe.scripts.recipes.write import load_writer, write
from slotscribe.scripts.recipes.writer_presets import PRESETS

Literal = runpy.run_path(str(Path(__file__).parents[1] / "tests/modeling/writer/literal.py"))["Literal"]


def rate(games, work):
    start = time.perf_counter()
    work()
    return games / (time.perf_counter() - start)


def train_literally(model, rows):
    """One optimiser step for all the rows, so that the optimiser costs it no more than it costs the others."""
    optimizer = torch.optim.Adam(model.train().parameters())
    for row in rows:
        (-Literal(model, torch.tensor(row["input_ids"]).long()).log_likelihoods(row["labels"]).mean()).backward()
    optimizer.step()


@torch.no_grad()
def write_literally(model, rows, length):
    for row in rows:
        Literal(model.eval(), torch.tensor(row["input_ids"]).long()).beam_search(10, length, length)


def main():
    corpus, test = read_tables("rotowire:train"), read_tables("rotowire:test").tables[:256]
    default, paper, writer = PRESETS["default"], PRESETS["hierarchical-k"], load_writer("rotowire")
    rates = {"default, decoding": rate(len(test), lambda: write("rotowire", test))}
    rates["its pipeline, decoding"] = rate(len(test), lambda: writer(test))
    rows = training_rows(corpus.tables[:800], writer.tokenizer)
    rates["default, training"] = rate(
        800, lambda: fit(writer.model, writer.tokenizer, rows, default, steps=100, batch_size=8)
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20

    vocabulary, rows = prepare(corpus.tables, corpus.schema, typed=False, ordered=False)
    tokenizer, model = WriterTokenizer(vocabulary=vocabulary), new_writer(vocabulary, rows, paper.with_width(300))
    length = round(sum(len(row["labels"]) for row in rows) / len(rows))
    usual = sorted(rows, key=lambda row: abs(len(row["labels"]) - length))[:48]
    literal = {
        "training": rate(4, lambda: train_literally(model, usual[:4])),
        "decoding": rate(4, lambda: write_literally(model, usual[:4], length)),
    }
    rates["hierarchical-k, training"] = rate(48, lambda: fit(model, tokenizer, usual, paper, steps=3, batch_size=16))
    batch = tokenizer.pad(usual[:16])["input_ids"]
    rates["hierarchical-k, decoding"] = rate(16, lambda: model.generate(batch, min_length=length, max_length=length))

    for job, games in literal.items():
        print(f"{'literal, ' + job:26}{games:7.2f} games/s")
    for name, games in rates.items():
        print(f"{name:26}{games:7.2f} games/s {games / literal[name.split()[-1]]:6.1f} times")
    print(f"peak memory of the default: {peak:.1f} GB")


if __name__ == "__main__":
    main()
