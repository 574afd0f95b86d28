"""The poster's equations, written out in fp32 for one table and one word at a time, over a model's weights.

The tests hold the real model to this, and benchmarks/writer_speed.py measures it against this.
"""

import math

import torch
from torch.nn.functional import layer_norm

from slotscribe.modeling.writer.layout import END, PAD, START, UNK, Column, pack, unpack


class Literal:
    def __init__(self, model, table):
        """`table` is one table's `input_ids`: [entity, record, column]."""
        self.config, self.weights = model.config, dict(model.named_parameters())
        self.training = model.training
        rows = [entity[entity[:, Column.KEY] > 0] for entity in table]
        self.cells = [(i, j) for i, row in enumerate(rows) for j in range(len(row))]
        self.twins, self.words = torch.cat(rows)[:, Column.TWIN], torch.cat(rows)[:, Column.MATCH]
        self.keys = [self.weights["encoder.keys.weight"][row[:, Column.KEY]] for row in rows]
        values = [self.weights["encoder.values.weight"][row[:, Column.VALUE]] for row in rows]
        # r = ReLU(W [k; v] + b)
        self.records = [
            self.linear("encoder.record", torch.cat([k, v], 1)).relu() for k, v in zip(self.keys, values, strict=True)
        ]
        token = self.weights["encoder.entity_token.weight"]
        low = [self.transformer("encoder.low", torch.cat([token, records])) for records in self.records]
        self.states = [encoded[1:] for encoded in low]
        self.entities = self.transformer("encoder.high", torch.stack([encoded[0] for encoded in low]))

    def linear(self, name, x):
        return x @ self.weights[f"{name}.weight"].T + self.weights.get(f"{name}.bias", 0)

    def norm(self, name, x):
        return layer_norm(x, x.shape[-1:], self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def drop(self, x):
        return torch.dropout(x, self.config.dropout, self.training)

    def transformer(self, name, x):
        for layer in (f"{name}.layers.{index}" for index in range(self.config.encoder_layers)):
            projected = self.linear(f"{layer}.project", self.norm(f"{layer}.norm", x)).chunk(3, 1)
            heads = zip(*(part.chunk(self.config.encoder_heads, 1) for part in projected), strict=True)
            mixed = torch.cat([(q @ k.T / math.sqrt(k.size(1))).softmax(1) @ v for q, k, v in heads], 1)
            x = x + self.drop(self.linear(f"{layer}.merge", mixed))
            inner = self.linear(f"{layer}.feedforward.1", self.norm(f"{layer}.feedforward.0", x)).relu()
            x = x + self.drop(self.linear(f"{layer}.feedforward.3", inner))
        return self.norm(f"{name}.norm", x)

    def start(self, rows=1):
        mean = self.entities.mean(0).expand(rows, -1)
        return [mean] * (2 * self.config.decoder_layers) + [torch.zeros_like(mean)]

    def step(self, previous, state):
        """For each hypothesis: the weight of each word when written, of each cell when copied, and the new state."""
        x, after = torch.cat([previous, state[-1]], 1), []
        for layer in range(self.config.decoder_layers):
            h, c = state[2 * layer : 2 * layer + 2]
            w_x, w_h, b_x, b_h = (
                self.weights[f"decoder.lstm.{name}_l{layer}"]
                for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            )
            i, f, g, o = ((self.drop(x) if layer else x) @ w_x.T + b_x + h @ w_h.T + b_h).chunk(4, 1)
            c = f.sigmoid() * c + i.sigmoid() * g.tanh()
            x = o.sigmoid() * c.tanh()
            after += [x, c]
        # Equation 2: alpha over the entities, and beta over each one's records, by key or by state.
        alpha = (self.linear("decoder.attention.entity_query", x) @ self.entities.T).softmax(1)
        query = self.linear("decoder.attention.record_query", x)
        beta = [(query @ h.T).softmax(1) for h in (self.keys if self.config.record_attention == "key" else self.states)]
        # Equation 1.
        context = sum(alpha[:, [i]] * (beta[i] @ records) for i, records in enumerate(self.records))
        output = self.drop(self.linear("decoder.output", torch.cat([context, x], 1)).tanh())
        gate = self.linear("copier.gate", output).sigmoid()
        written = (1 - gate) * self.linear("copier.words", output).softmax(1)
        copied = gate * torch.cat([alpha[:, [i]] * weights for i, weights in enumerate(beta)], 1)
        return written, copied, [*after, output]

    def log_likelihoods(self, labels):
        state, result = self.start(), []
        embedded = self.weights["decoder.tokens.weight"][[START, *(labels[:-1] % self.config.vocab_size).tolist()]]
        for label, previous in zip(labels, embedded.split(1), strict=True):
            token, entity, record = unpack(int(label), self.config.vocab_size)
            written, copied, state = self.step(previous, state)
            probability = 0 if entity >= 0 and token == UNK else written[0, token]
            if entity >= 0:
                probability = (
                    probability + copied[0, self.twins == self.twins[self.cells.index((entity, record))]].sum()
                )
            result.append(probability.log())
        return torch.stack(result)

    @torch.no_grad()
    def beam_search(self, beams, min_length, max_length):
        """The likeliest text found, as ids. A value that cells share is credited to the first."""
        size = self.config.vocab_size
        firsts = (self.twins[:, None] == self.twins).byte().argmax(1)
        columns = torch.where(self.words == UNK, size + firsts, self.words)
        texts, scores, previous, state, finished = [[]], torch.zeros(1), [START], self.start(), []
        while texts and len(texts[0]) < max_length:
            written, copied, state = self.step(self.weights["decoder.tokens.weight"][previous], state)
            totals = torch.cat([written, torch.zeros_like(copied)], 1).index_add(1, columns, copied).log()
            totals[:, [PAD, UNK, START] + [END] * (len(texts[0]) < max(min_length, 1))] = -torch.inf
            best = (totals + scores[:, None]).flatten().topk(beams - len(finished))
            kept = []
            for score, place in zip(best.values.tolist(), best.indices.tolist(), strict=True):
                row, column = divmod(place, totals.size(1))
                text = [*texts[row], column if column < size else pack(UNK, *self.cells[column - size], size)]
                (finished if column == END else kept).append((score, text, row))
            texts, scores = [text for _, text, _ in kept], torch.tensor([score for score, _, _ in kept])
            previous, state = [text[-1] % size for text in texts], [part[[row for *_, row in kept]] for part in state]
        return max([*finished, *zip(scores.tolist(), texts, strict=True)])[1]
