import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from huggingface_hub import ModelCard

from slotscribe import read_tables
from slotscribe.modeling.tagging import Tagger
from slotscribe.modeling.writer_data.corpus import training_rows
from slotscribe.scripts import score_tags
from slotscribe.scripts.recipes.train_writer import mean_loss
from slotscribe.scripts.recipes.write import load_writer


def test_two_processes_train_one_model_and_resume_it(rows, tables, tmp_path):
    """`accelerate launch` hands over to torchrun, so this one slow start tries both."""
    (work := tmp_path / "work").mkdir()
    (work / "inputs.json").write_text(json.dumps([[row.to_row() for row in rows], tables]))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port}".split()
    script = Path(__file__).with_name("two_processes.py")
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1", "HF_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "accelerate.commands.launch", *options, script, tmp_path]
    done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr

    first, second = (json.loads((tmp_path / f"{rank}.json").read_text()) for rank in range(2))
    assert first["world"] == second["world"] == 2
    assert first["batches"] != second["batches"]
    assert (first["tagger"], first["writer"]) == (second["tagger"], second["writer"])
    assert first["steps"] == second["steps"] == [*range(1, 9), *range(1, 7), *range(6, 9)] * 2
    assert (len(first["saved"]), second["saved"]) == (4, [])
    assert sorted(path.name for path in work.iterdir()) == ["inputs.json", "tagger", "writer"]

    # Odd numbers of rows, which sharing them out would pad with a repeat.
    card, scores = (
        ModelCard.load(work / "tagger/README.md"),
        score_tags(rows[:5], Tagger.load(work / "tagger").tag(rows[:5])),
    )
    assert f"| {100 * scores.f1:.1f} | 5 |" in card.text and "- processes: `2`" in card.text
    card, writer = ModelCard.load(work / "writer/README.md"), load_writer(work / "writer")
    loss = mean_loss(writer.model, writer.tokenizer, training_rows(read_tables(tables[:3]).tables, writer.tokenizer))
    assert card.data.eval_results[0].metric_value == round(loss, 4) and "on 3 development texts" in card.text
