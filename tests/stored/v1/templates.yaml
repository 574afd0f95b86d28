format_version: 1
roles:
  top: {highest: harvest}
sentences:
  - "{top.house} <led> with {top.harvest} kg."
  - for: each
    when: harvest < top.harvest
    first_of:
      - "{house} lost {crop} to {pest}."
      - "{house} picked {harvest} kg of {crop}."
rules:
  led: led
