format_version: 1
templates:
  refill:
    - "[<please>] (/2/ refill|renew) my {drug} [for {days} days]"
    - {template: "swap {drug:old} for {drug:new}", weight: 2}
  hours:
    - 'is {branch.name} in {branch.town} open \(today\)?'
rules:
  please: [please, could you]
lists:
  drug: [{value: ibuprofen, synonyms: [Advil]}, {text: vitamin D, value: D3, weight: 2}, metformin]
  days: {range: [30, 90], step: 30}
  branch: {rows: [{name: Riverside, town: Oban}, {name: Mill Lane, town: Perth}]}
