"""The paper's recipe: a 2-layer BiLSTM over Word2Vec vectors of the training data, Adam and cross-entropy."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Any

import torch
from torch.nn import functional

from slotscribe.modeling.tagger import SlotTaggerConfig, SlotTaggerForTokenClassification, SlotTaggerTokenizer
from slotscribe.modeling.tagger.lexicon import Lexicon, normalise, word_ids
from slotscribe.modeling.tagging import Tagger
from slotscribe.slots.utterance import Utterance
from slotscribe.slots.words import WORD_PATTERN

from .batches import Batches
from .fitting import CHECKS, fit, label_settings
from .gensim_process import GENSIM
from .segments import Example, epochs
from .settings import BATCH_SIZE, LEARNING_RATE, STEPS
from .training_data import TrainingData


def train_paper(
    material: TrainingData,
    dev: Sequence[Utterance],
    steps: int | None,
    seed: int,
    callbacks: Sequence[Any] = (),
    learning_rate: float | None = None,
    checks: int = CHECKS,
    **network: Any,
) -> Tagger:
    examples = material.real + material.generated
    vocabulary, vectors = word2vec(examples, seed)
    lexicon = Lexicon(vocabulary, lists=material.value_lists())
    config = SlotTaggerConfig(vocab_size=len(vocabulary), **label_settings(material.labels()), **network)
    model = SlotTaggerForTokenClassification(config)
    model.words.load_state_dict({"weight": vectors})
    tagger, random = Tagger(model, SlotTaggerTokenizer.from_lexicon(lexicon, WORD_PATTERN)), Random(seed)
    batches = Batches(epochs(examples, random), lexicon, config, BATCH_SIZE, random)
    settings = {"learning_rate": learning_rate or LEARNING_RATE, "lr_scheduler_type": "constant", "max_grad_norm": 0}
    fit(tagger, batches, dev, steps or STEPS, seed, callbacks, checks, **settings)
    return tagger


def word2vec(examples: list[Example], seed: int) -> tuple[dict[str, int], torch.Tensor]:
    """Return each word's id and the vectors. Words seen once are left out, and so train the unknown word's vector."""
    sentences = [[normalise(word) for word in example.words()] for example in examples]
    least = min(2, max(Counter(chain.from_iterable(sentences)).values()))
    # More workers would give other vectors on each run.
    words, trained = GENSIM.word2vec(
        sentences, vector_size=300, window=2, min_count=least, epochs=20, workers=1, seed=seed
    )
    # From so little text the vectors come out short and nearly parallel, which takes the LSTM long to undo.
    spread = functional.normalize(torch.from_numpy(trained - trained.mean(0)), dim=1) * 300**0.5 / 2
    return word_ids(words), functional.pad(spread, (0, 0, 2, 0))
