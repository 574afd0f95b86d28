import json
import os
import subprocess
import sys

import pytest
import torch
from transformers import (
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    pipeline,
)

from slotscribe import InputError
from slotscribe.modeling.writer_data.corpus import training_rows
from slotscribe.scripts import write

WITHOUT_SLOTSCRIBE = """
import json, sys
sys.modules["slotscribe"] = None
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, pipeline
folder, again, table = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])
model = AutoModelForSeq2SeqLM.from_pretrained(folder, trust_remote_code=True)
tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=True)
text = tokenizer.render(model.generate(**tokenizer([table]))[0], table)["text"]
model.save_pretrained(again)
tokenizer.save_pretrained(again)
print(json.dumps([text, pipeline("table-to-text", again, trust_remote_code=True)(table)]))
"""


def test_a_saved_writer_equals_the_trained_one(saved_writer, unseen):
    folder, writer = saved_writer
    assert not [file for file in folder.iterdir() if file.suffix in (".bin", ".pkl", ".pt")]
    loaded = pipeline("table-to-text", str(folder), trust_remote_code=False)
    torch.testing.assert_close(loaded.model.state_dict(), writer.model.state_dict(), atol=0, rtol=0)
    assert loaded(unseen) == writer(unseen)


def test_a_saved_writer_runs_and_saves_again_without_slotscribe(saved_writer, unseen, tmp_path):
    folder, writer = saved_writer
    table = json.dumps({"entities": unseen[0].entities})
    command = [sys.executable, "-c", WITHOUT_SLOTSCRIBE, folder, tmp_path / "again", table]
    environment = os.environ | {"HF_MODULES_CACHE": str(tmp_path / "modules"), "HF_HUB_OFFLINE": "1"}
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=environment)
    assert run.returncode == 0, run.stderr
    expected = writer(unseen[0])
    assert json.loads(run.stdout) == [expected["text"], expected]


def test_the_stock_seq2seq_trainer_fine_tunes_and_generates(saved_writer, unseen, tmp_path):
    model = AutoModelForSeq2SeqLM.from_pretrained(saved_writer[0])
    tokenizer = AutoTokenizer.from_pretrained(saved_writer[0])
    rows, before = training_rows(unseen, tokenizer), model.decoder.output.weight.clone()
    arguments = Seq2SeqTrainingArguments(tmp_path, max_steps=2, predict_with_generate=True, use_cpu=True)
    trainer = Seq2SeqTrainer(model, arguments, train_dataset=rows, processing_class=tokenizer)
    trainer.train()
    assert not torch.equal(before, model.decoder.output.weight)
    for ids, table in zip(trainer.predict(rows).predictions, unseen, strict=True):
        text = tokenizer.render(ids, table)["text"]
        assert text
        assert table.text.startswith(text)


def test_worker_processes_write_what_one_process_would(saved_writer, matches, monkeypatch):
    alone = [result["text"] for result in saved_writer[1](matches.tables)]
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    assert [written.text for written in write(saved_writer[0], matches)] == alone
    name = next(entity["player"] for entity in matches.tables[-1].entities if "player" in entity)
    with pytest.raises(InputError, match=r"^matches: an entity cannot be both included and excluded$"):
        write(saved_writer[0], matches, include=[name], exclude=[name])
