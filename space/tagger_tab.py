"""Build a tagger: a grammar, its samples, training, and sentences to try."""

from typing import Any

import gradio as gr
from gradio.processing_utils import save_bytes_to_cache

from slotscribe import InputError, parse_grammar
from slotscribe.files.inputs import read_text
from slotscribe.slots.words import split_words

from . import grammar_jobs, limits, views
from .grammar_jobs import Upload
from .limited_process import confined
from .tables import SHARED_EXAMPLES
from .widgets import Updates, panel, reporting, step, yaml_editor

QUICK, THOROUGH = "Quick", "Thorough"
_SYNTAX = (
    "<code>(a|b)</code> picks one, <code>[a]</code> is optional, <code>&lt;rule&gt;</code> reuses a rule, "
    "and <code>{list:label}</code> fills a slot. You can also upload a grammar, or labelled sentences."
)
_SENTENCES = "Could you get me two tickets from Leeds to Inverness on Friday?\nwhen is the last train to York tomorrow"
_KEPT_SECONDS = 3600


class TaggerTab:
    def __init__(self, minutes: float) -> None:
        self.minutes = minutes
        self.trainee: str | None = None
        """The session whose training is running and still wanted."""
        example = read_text(SHARED_EXAMPLES / "trains.yaml")
        with gr.Row():
            with gr.Column(min_width=330):
                step("1. Describe what people say", _SYNTAX)
                self.grammar = yaml_editor("grammar", "Grammar", example, lines=12, max_lines=20)
                with gr.Row():
                    sample = gr.Button("Show samples", variant="primary", elem_id="sample")
                    upload = gr.UploadButton(
                        "Upload a file", file_types=list(grammar_jobs.SUFFIXES), elem_id="tagger-upload"
                    )
            with gr.Column(min_width=330):
                html, data = self._samples(example)
                self.samples = panel("samples", html)
                self.data = gr.DownloadButton("Download the data", data, size="md", elem_id="data")
        with gr.Row():
            with gr.Column(min_width=330):
                step(
                    "2. Train", "Quick takes seconds. Thorough adds pretrained word pieces, for words you did not list."
                )
                with gr.Row(elem_classes="controls"):
                    effort = gr.Radio([QUICK, THOROUGH], value=QUICK, label="Training", container=False, min_width=260)
                    train = gr.Button("Train", variant="primary", elem_id="train", min_width=90)
                    stop = gr.Button("Stop", elem_id="stop", min_width=90)
                self.status = panel("status", views.message("No tagger yet"))
                self.model = gr.DownloadButton("Download the model", size="md", interactive=False, elem_id="model")
            with gr.Column(min_width=330):
                step("3. Try it", "One sentence a line.")
                with gr.Row(elem_classes="controls"):
                    box: dict[str, Any] = {
                        "lines": 2,
                        "container": False,
                        "scale": 4,
                        "min_width": 280,
                        "elem_id": "sentences",
                    }
                    sentences = gr.Textbox(_SENTENCES, label="Sentences", **box)
                    tag = gr.Button("Tag", variant="primary", elem_id="tag", min_width=90)
                self.tagged = panel("tagged")
        self.uploaded, self.tagger = gr.State(Upload()), gr.State(None, time_to_live=_KEPT_SECONDS)

        sampled = [self.samples, self.data]
        on_samples: dict[str, Any] = {"show_progress_on": self.samples}
        sample.click(reporting(self.samples, self.sample), self.grammar, sampled, api_name="sample", **on_samples)
        outputs = [*sampled, self.grammar, self.uploaded]
        upload.upload(reporting(self.samples, self.upload), upload, outputs, api_name="tagger_upload", **on_samples)
        train.click(
            reporting(self.status, self.train),
            [self.grammar, self.uploaded, effort, sentences],
            [self.status, self.model, self.tagged, self.tagger, *sampled],
            api_name="train",
            show_progress_on=self.status,
            concurrency_limit=1,  # Training sets the process's random seeds and takes every core.
        )
        stop.click(self.stop, api_name="stop", queue=False)
        tagging = reporting(self.tagged, self.tag)
        gr.on([tag.click, sentences.submit], tagging, [sentences, self.tagger], self.tagged, api_name="tag")

    def sample(self, text: str | None) -> Updates:
        return dict(zip((self.samples, self.data), self._samples(text or ""), strict=True))

    def upload(self, file: str) -> Updates:
        upload, notes = confined(grammar_jobs.read_upload, file)
        if upload.utterances:
            notes.append(f"The grammar was extracted from {len(upload.utterances):,} labelled sentences")
        # A grammar with a mistake still goes to the editor, where it can be mended.
        updates = reporting(self.samples, self.sample)(upload.text)
        updates[self.samples] = views.notes(notes) + updates[self.samples]
        return updates | {self.grammar: upload.text, self.uploaded: upload}

    def train(
        self,
        text: str | None,
        upload: Upload,
        effort: str,
        sentences: str | None,
        request: gr.Request,
        progress: gr.Progress = gr.Progress(),  # noqa: B008 (Gradio finds it by this default)
    ) -> Updates:
        def go_on(step: int, steps: int) -> bool:
            progress((step, steps), "Training")
            return self.trainee == request.session_hash

        self.trainee = request.session_hash
        progress(0, "Preparing")
        text = text or ""
        updates = self.sample(text)
        from .tagger_training import train  # Not at the top: a server that only fills templates starts without torch.

        is_unedited = upload.utterances and text.strip() == upload.text.strip()
        sources = (upload.utterances, upload.rest) if is_unedited else (parse_grammar(text),)
        trained = train(sources, effort == QUICK, self.minutes, go_on)
        updates[self.model] = gr.update(value=self._download(trained.archive, "tagger.zip"), interactive=True)
        updates |= {self.status: views.message(trained.summary), self.tagger: trained.tagger}
        return updates | reporting(self.tagged, self.tag)(sentences, trained.tagger)

    def stop(self, request: gr.Request) -> None:
        if self.trainee == request.session_hash:
            self.trainee = None

    def tag(self, sentences: str | None, tagger: Any) -> Updates:
        if tagger is None:
            raise InputError("train a tagger first; the page keeps it for an hour")
        limits.at_most(limits.TEXT_CHARACTERS, len(sentences or ""), "characters", "the text")
        lines = [line for line in (sentences or "").splitlines() if line.strip()]
        for line in lines:
            grammar_jobs.check_sentence(line, len(split_words(line)))
        labels = sorted({tag[2:] for tag in tagger.model.config.tags} - {""})
        return {self.tagged: views.sentences(list(tagger.tag(lines)), labels)}

    def _samples(self, text: str) -> tuple[str, str]:
        samples, notes = confined(grammar_jobs.sample_grammar, text)
        notes.append(f"Some of {grammar_jobs.SENTENCES:,} generated sentences, of which {samples.distinct:,} differ")
        html = views.notes(notes) + views.sentences(samples.shown, samples.labels)
        return html, self._download(samples.jsonl, "sentences.jsonl")

    def _download(self, content: bytes, name: str) -> str:
        """Gradio names the folder by a salted hash of the content, so that no other visitor can guess the address."""
        return save_bytes_to_cache(content, name, self.grammar.GRADIO_CACHE)
