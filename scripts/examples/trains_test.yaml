# Written apart from the grammar, with wordings and values that it lacks. Model-labelled.
nlu:
  - intent: book
    examples: |
      - I have to be in [Cambridge](destination) on [Thursday](day)
      - get me [three](count) seats from [Swansea](origin) to [London](destination) [tomorrow](day)
      - [two](count) tickets to [Aberdeen](destination) please
      - could you put me on the [9:10](time) to [Leeds](destination)
      - we'd like to travel [first](class) class from [York](origin) to [Newcastle](destination)
      - book a seat to [Market Harborough](destination) for [next Tuesday](day)
      - reserve [4](count) [standard](class) class seats to [Bath](destination) on [12 March](day)
      - I'm heading to [Glasgow](destination) from [Carlisle](origin) on [Saturday](day) at [11 am](time)
      - a ticket from [Reading](origin) to [Oxford](destination), leaving around [5 pm](time)
      - my sister needs a ticket to [Plymouth](destination) [today](day)
  - intent: timetable
    examples: |
      - when does the last train to [Sheffield](destination) leave
      - any trains from [Derby](origin) to [Bristol](destination) after [18:00](time)?
      - what runs between [Perth](origin) and [Inverness](destination) on [Sunday](day)
      - is the [6:55](time) from [Brighton](origin) on time
      - show departures from [Edinburgh](origin) before [noon](time)
      - what's the first train to [Cardiff](destination) [tomorrow](day)
      - how long do I need to get from [Lincoln](origin) to [Norwich](destination)
      - can I still reach [Manchester](destination) [today](day)
  - intent: price
    examples: |
      - how much for a return to [Chester](destination)
      - what's the fare from [Liverpool](origin) to [St Ives](destination) on [Friday](day)
      - price of [five](count) [second](class) class tickets to [Durham](destination)
      - is it cheaper to go to [Paris](destination) on [Wednesday](day)
      - what would [first](class) class from [Exeter](origin) to [London](destination) cost me
      - how much is a single from [Hull](origin) at [7 pm](time)
