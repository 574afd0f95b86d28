"""Both jobs on the examples that ship with the package, with no network."""

import os
import shutil
import textwrap
from collections.abc import Iterable
from pathlib import Path

from slotscribe.checking.terminal_report import terminal_report
from slotscribe.files.outputs import output_folder
from slotscribe.slots.formats.writing import write_utterances
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.generation import generate
from slotscribe.sources.tables import read_tables
from slotscribe.sources.utterances import read_utterances

from .check import check
from .describe import describe
from .score_tags import score_tags
from .write import write

DEFAULT_FOLDER = "slotscribe-demo"
EXAMPLES = Path(__file__).parent.parent / "examples"

_TAGGER_STEPS = 150
_WRITER_STEPS = 400
_WRITER_WIDTH = 64


def demo(output: str | os.PathLike[str] = DEFAULT_FOLDER) -> None:
    """Print each job's results, and keep the examples, data and models in the folder `output`."""
    with output_folder(output) as folder:
        for example in EXAMPLES.iterdir():
            shutil.copyfile(example, folder / example.name)
        _describe_and_check(folder)
        _text_to_slots(folder)
        _tables_to_text(folder)
        _game_report(folder)
    kept = Path(output)
    _heading(f"The examples, data and models are in {kept}. Try:")
    print(f"  slotscribe describe {kept / 'sales.csv'} --words 40")
    print(f"  slotscribe tag {kept / 'tagger'} {kept / 'trains_test.yaml'} -o tagged.jsonl")
    print(f"  slotscribe write {kept / 'writer'} {kept / 'new_cafes.csv'} -o cafes.txt")


def _describe_and_check(folder: Path) -> None:
    table = folder / "sales.csv"
    _heading("1. Describe any table, with no model. sales.csv:")
    _show(table.read_text(encoding="utf-8").splitlines())
    [written] = describe(table, folder / "sales_described.md")
    print()
    _show([written.text])
    [checked] = check(table, folder / "sales_report.md", folder / "sales_report.html")
    _heading("2. Check any text against its table. sales_report.md has two mistakes:")
    _show(terminal_report(checked, colour=False).splitlines())


def _text_to_slots(folder: Path) -> None:
    generated = generate(folder / "trains.yaml", n=2000)
    generated.write(folder / "trains_generated.jsonl")
    _heading(f"3. Text to slots. The grammar trains.yaml gives {len(generated):,} labelled sentences, such as:")
    _show(map(_marked, read_utterances(folder / "trains_generated.jsonl")[:3]))

    from .train_tagger import train_tagger  # Not at the top, so that the first lines show while torch loads.

    data = folder / "trains_generated.jsonl"
    tagger = train_tagger(data, output=folder / "tagger", encoder="none", steps=_TAGGER_STEPS)
    gold = read_utterances(folder / "trains_test.yaml")
    tagged = list(tagger.tag(utterance.text for utterance in gold))
    write_utterances(tagged, folder / "trains_tagged.jsonl")
    f1 = 100 * score_tags(gold, tagged).f1
    _heading(f"A tagger trained on them has F1 {f1:.1f} on {len(gold)} sentences written apart from the grammar:")
    _show(map(_marked, tagged[1::6]))


def _tables_to_text(folder: Path) -> None:
    from .train_writer import train_writer

    texts = write(folder / "cafe_templates.yaml", folder / "cafes.csv", folder / "cafes_written.jsonl", per_table=4)
    _heading(f"4. Tables to text. cafe_templates.yaml gives {len(texts)} texts for the rows of cafes.csv, such as:")
    _show([texts[0].text])
    corpus = read_tables(folder / "cafes.csv", texts=folder / "cafes_written.jsonl")
    train_writer(corpus, folder / "writer", steps=_WRITER_STEPS, width=_WRITER_WIDTH)
    new = read_tables(folder / "new_cafes.csv")
    texts = write(folder / "writer", new, folder / "new_cafes_written.jsonl")
    _heading("A writer trained on them describes new rows, and links each value to its cell:")
    for table, written in zip(new.tables, texts, strict=True):
        cells = ", ".join(f"{written.text[cell.start : cell.end]} <- {cell.key}" for cell in written.cells)
        _show([f"row:   {' | '.join(table.entities[0].values())}", f"text:  {written.text}", f"cells: {cells}"])


def _game_report(folder: Path) -> None:
    [report] = write("rotowire", folder / "game.json", folder / "game_written.jsonl", words=90)
    _heading("The shipped basketball writer, on the made-up game in game.json:")
    _show([report.text])
    [checked] = check(folder / "game.json", folder / "game_report.txt", folder / "game_report.html")
    _heading("game_report.txt, which has mistakes, checked against the same game:")
    _show(terminal_report(checked, colour=False).splitlines())


def _marked(utterance: Utterance) -> str:
    text = utterance.text
    for span in reversed(utterance.spans):
        text = f"{text[: span.start]}[{text[span.start : span.end]}]({span.label}){text[span.end :]}"
    return text


def _heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        print(textwrap.fill(line, 116, initial_indent="  ", subsequent_indent="    "), flush=True)
