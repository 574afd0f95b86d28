format_version: 1
missing: [N/A, "-"]
entities:
  house: {name: house, partial_names: true, pronouns: [it]}
aliases:
  Old Vinery: [the glasshouse]
words:
  harvest: [kg, picked]
derived:
  surplus: {difference: [harvest, goal]}
facts:
  best: {highest: harvest, phrases: ["<top>"]}
off_table:
  plans: {scope: rest, phrases: ["(hopes|plans) to"]}
rules:
  top: (led|came first)
