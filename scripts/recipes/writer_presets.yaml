# The fields are those of `Preset`. `model` says where the network differs from `WriterConfig`'s defaults.
default:
  learning_rate: 0.003
  weight_decay: 0.1
  rate: linear
  # Trained longer on long texts, the model takes up one author's habits, and its dev BLEU falls.
  epochs: {short: 12, long: 4}
  least_steps: 400
  widths: {hidden_size: {}, embedding_size: {most: 192}}
  search:
    short: {num_beams: 3, length_penalty: 0.7, omission_penalty: 0.0}
    long:
      num_beams: 4
      length_penalty: 1.2
      phrase_penalty: 0.3
      by_sentence: true
      free_settings: {length_penalty: 1.0, phrase_penalty: 0.6, unsupported_penalty: 0.45}
    # Few texts give few phrases, and more ways into a sentence that cannot be finished.
    few: {num_beams: 6}
    thorough: {omission_penalty: 2.0}
  long_span: [0.96, 1.13]
  short_slack: 20

hierarchical-kv: &paper
  model: &paper_model
    encoder: hierarchical
    record_attention: state
    copying: gate
    input_feeding: true
    encoder_layers: 2
    encoder_heads: 2
    encoder_feedforward_size: 1024
    decoder_layers: 2
    key_size: 20
    encoder_size: 600
    embedding_size: 600
    hidden_size: 600
    dropout: 0.5
    encoder_dropout: 0.5
  learning_rate: 0.001
  weight_decay: 0.0
  rate: halving
  averaged: 5
  least_steps: 30000
  fixed_batch: 64
  cpu_batch: 16
  widths: {encoder_size: {}, embedding_size: {}, hidden_size: {}, encoder_feedforward_size: {times: 4, most: 1024}}
  full_width: 300
  search:
    short: &paper_search {num_beams: 10, length_penalty: 0.0, no_repeat_ngram_size: 10}
    long: *paper_search
  long_span: [0.86, 1.9]  # On RotoWire, about the authors' 275 to 600 tokens.

hierarchical-k:
  <<: *paper
  model: {<<: *paper_model, record_attention: key}

flat:
  <<: *paper
  model: {<<: *paper_model, encoder: flat}

wiseman:
  <<: *paper
  model: {<<: *paper_model, encoder: birnn}
  ordered: true
