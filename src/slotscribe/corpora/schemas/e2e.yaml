# The E2E challenge's restaurants, each one entity.
format_version: 1
entities:
  restaurant:
    name: name
    pronouns: [it, its, they, their]
words:
  eatType: [type]
  food: [food, cuisine]
  priceRange: [price, prices, priced, range, cost, costs]
  customer rating: [rating, ratings, rated, reviews, customer]
  area: [area]
  near: [near, close to, next to]
rules:
  young: (family|families|kid|kids|child|children)
  not: (not|n't|non|no)
values:
  familyFriendly:
    "yes": ["<young> (friendly|oriented|orientated)", "(welcomes|allows) <young>", "<young> are (welcome|allowed)"]
    "no":
      - "<not> [a|very|considered] <young> (friendly|oriented|orientated)"
      - "<not> (welcome|allow) <young>"
      - "<young> are <not> (welcome|allowed)"
      - "(adult|adults) only"
  area:
    city centre: [city center, "(centre|center) of [the] (city|town)"]
    riverside: [river, river side]
  priceRange:
    cheap: [inexpensive, cheaply]
    moderate: [moderately]
    high: [expensive]
    less than £20: ["(under|below) £20", "(less than|under|below) 20 pounds"]
    £20-25: ["£20 [to|and] £25", "£20 to 25", "20 (-|to|and) 25 pounds", "20 - 25 pounds"]
    more than £30: ["(over|above) £30", "(more than|over|above) 30 pounds"]
  customer rating:
    1 out of 5: ["1 (star|stars)", "1 of 5", "1 (star|stars) out of 5"]
    3 out of 5: ["3 (star|stars)", "3 of 5", "3 stars out of 5"]
    5 out of 5: ["5 (star|stars)", "5 of 5", "5 stars out of 5"]
    high: [highly]
