format_version: 1
rules:
  seats: "(has|offers) {seats} seats"
  rating: "(is rated {rating} by its guests|has a rating of {rating})"
sentences:
  - "{name} is a café in {town} [(known|loved) for its {speciality}]."
  - first_of:
      - "It (<seats> and <rating>|<rating> and <seats>)."
      - "It (<seats>|<rating>)."
