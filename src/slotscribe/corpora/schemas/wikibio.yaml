# Wikipedia infoboxes, each one entity, with the first sentence of the article. Lower-cased and tokenised.
format_version: 1
tokenized: true
missing: [N/A, "<none>"]
entities:
  person:
    name: article_title
    pronouns: [he, his, him, she, her]
words:
  birth_date: [born]
  birth_place: [born in]
  death_date: [died]
  death_place: [died in]
unstated: [image, image_size, imagesize, signature, website]
