roles:
  best: {highest: units}
sentences:
  - "{best.shop} (led|came first) this week with {best.units} units."
  - for: each
    when: units >= goal
    say: "{shop}, in {town}, met its goal of {goal} with {staff} staff."
  - for: each
    when: units < goal
    say: "{shop} missed its goal of {goal} [after {note}], selling {units} unit[{if units != 1}s]."
