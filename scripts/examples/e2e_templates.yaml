# Restaurant descriptions in the style of the E2E challenge's training texts. Each text says every cell once.
format_version: 1

rules:
  place: "({eatType}|{if not eatType}restaurant)"
  friendly: >-
    (/4/ {if familyFriendly: family friendly}|/2/ {if familyFriendly: family-friendly}
    |{if familyFriendly: kid friendly}|{if familyFriendly: child friendly})
  unfriendly: >-
    (/4/ {if familyFriendly = no: not family-friendly}|/3/ {if familyFriendly = no: not family friendly}
    |{if familyFriendly = no: not kid friendly}|{if familyFriendly = no: not child friendly})
  families: "{if unsaid familyFriendly}(<friendly>|<unfriendly>)"
  dishes: "{if unsaid food}{food}[{if food != Fast food} food]"
  area: "{if unsaid area}in the {area}[{if area = riverside} area]"
  near: "{if unsaid near}(/9/ near|close to) {near}"
  where: "{if unsaid area or unsaid near}[<area>] [<near>]"
  price_is_word: "{if priceRange = cheap or priceRange = moderate or priceRange = high}"
  price_is_sum: "{if priceRange != cheap and priceRange != moderate and priceRange != high}"
  price: "{if unsaid priceRange}(<price_is_word>a {priceRange} price range|<price_is_sum>a price range of {priceRange})"
  rating_is_word: "{if customer rating = low or customer rating = average or customer rating = high}"
  rating_is_score: "{if customer rating != low and customer rating != average and customer rating != high}"
  rating: >-
    {if unsaid customer rating}(<rating_is_word>a/an {customer rating} customer rating
    |<rating_is_score>a customer rating of {customer rating})
  merits: "(<price> [and <rating>]|<rating> [and <price>])"
  kind:
    - "a/an [{food}] <place>"
    - "a/an <place> [(that serves|serving) <dishes>]"
    - "a <friendly> [{food}] <place>"
    - "{if priceRange = cheap}a {priceRange} [{food}] <place>"

sentences:
  - one_of:
      - "{name} is <kind> [[located] <where>]."
      - "{name} is <kind> [[located] <where>] with <merits>."
      - "{name} is <kind> with (<price>|<rating>)."
      - "{name} is <kind> <area>."
      - say: "There is <kind> [[located] <where>] called {name}."
        chance: 0.3
  - one_of:
      - "It is <families> and has <merits>."
      - "It has <merits>[ and is <families>]."
  - first_of:
      - "It is <families>[ and is located <where>]."
      - "It is located <where>."
