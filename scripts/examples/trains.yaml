# What travellers say to a railway's assistant.
format_version: 1
templates:
  book:
    - "[<please>] (book|reserve|get|buy) [me|us] <tickets> <route> [<when>]"
    - "(I need|I want|I'd like|we need) <tickets> [<when>] <route>"
    - "(I want|I'd like|we need|I have) to (go|travel|get) <route> [<when>] [in {class} class]"
    - "<when> I (am going|travel|leave) <route>"
  timetable:
    - "(when is|what time is|show me|find) the [next|first|last] train <route> [<when>]"
    - "(is there a train|are there any trains|which trains run) <route> [<when>]"
    - "(when|what time) does the {time} [train] from {city:origin} (arrive in|get to|reach) {city:destination}"
    - "how long (is the journey|does it take) <route>"
  price:
    - "(how much is|what is the price of) a [{class} class] (ticket|return|single) <route> [<when>]"
    - "what (do|would) <tickets> <route> cost [<when>]"
rules:
  please: "(please|could you|can you)"
  tickets: "(a [{class} class] (ticket|seat)|{count} [{class} class] (tickets|seats))"
  from: "(from|leaving from|out of) {city:origin}"
  to: "to {city:destination}"
  route: "(<from> <to>|<to> <from>|<to>|between {city:origin} and {city:destination})"
  when: "([on|for] {day} [<clock>]|<clock> [on {day}])"
  clock: "(at|around|after|before) {time}"
lists:
  city: [London, Leeds, York, Bristol, Glasgow, Edinburgh, Cardiff, Oxford, Manchester, Liverpool, Brighton, Bath,
         Exeter, Norwich, Dundee, Durham, Milton Keynes, St Albans, Fort William, Newton Abbot, Paris, Brussels]
  day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday, today, tomorrow, next Friday, next Monday,
        this Sunday, 3 May, 21 June, 14 October]
  time: ["7:15", "8:40", "10:05", "13:30", "17:45", "21:20", 6 am, 9 am, 2 pm, 8 pm, noon, midnight]
  class: [first, second, standard]
  count: [two, three, four, five, "2", "3", "6"]
