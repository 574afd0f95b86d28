# NBA box scores with RotoWire's summaries. The loader adds TEAM to each player and HOME_AWAY to each team.
format_version: 1
tokenized: true
extractor: rotowire
missing: [N/A]

entities:
  player:
    name: PLAYER_NAME
    short_names: [SECOND_NAME, FIRST_NAME]
    partial_names: true
    pronouns: [he, his, him]
    links:
      TEAM:
        to: team
        phrases:
          - "(led|leading|lead|paced|pacing|carried) [the] *{team}*"
          - "(way|charge|man|scorer|performer|bench|effort|spot|game|night|outing|well) for [the] *{team}*"
          - "(points|rebounds|assists|minutes|double) for [the] *{team}*"
          - "*{team}* [were|was] (led|paced) by [the] [<position>] {subject}"
          - "*{team}* ('s|') [<position>] {subject}"
          - "*{team}* <position> {subject}"
          - "{subject} [,] [who] (plays for|played for|is on|of|from|starts for|is a <position> for) the *{team}*"
          - "{subject} (plays|played) for *{team}*"
          - "{start} for [the] *{team}* [,] {subject}"
  team:
    name: TEAM-NAME
    short_names: [TEAM-CITY]
    pronouns: [they, their]
    others:
      [Atlanta, Boston, Brooklyn, Charlotte, Chicago, Cleveland, Dallas, Denver, Detroit, Golden State, Houston,
       Indiana, Los Angeles, Memphis, Miami, Milwaukee, Minnesota, New Orleans, New York, Oklahoma City, Orlando,
       Philadelphia, Phoenix, Portland, Sacramento, San Antonio, Toronto, Utah, Washington,
       76ers, Bucks, Bulls, Cavaliers, Celtics, Clippers, Grizzlies, Hawks, Heat, Hornets, Jazz, Kings, Knicks, Lakers,
       Magic, Mavericks, Nets, Nuggets, Pacers, Pelicans, Pistons, Raptors, Rockets, Spurs, Suns, Thunder,
       Timberwolves, Trail Blazers, Warriors, Wizards]

aliases:
  76ers: [Sixers]
  Cavaliers: [Cavs]
  Clippers: [Clips]
  Grizzlies: [Grizz]
  Mavericks: [Mavs]
  Pelicans: [Pels]
  Timberwolves: [Wolves, T-Wolves]
  Trail Blazers: [Blazers, Trailblazers]
  Warriors: [Dubs]
  Los Angeles: [LA, L.A.]
  LA: [Los Angeles, L.A.]
  Oklahoma City: [OKC]
  Philadelphia: [Philly]

words:
  PTS: [points, point, pts]
  REB: [rebounds, rebound, boards]
  OREB: [offensive, rebounds]
  DREB: [defensive, rebounds]
  AST: [assists, assist, dimes, helpers]
  STL: [steals, steal]
  BLK: [blocks, block, blocked, swats]
  TO: [turnovers, turnover]
  PF: [fouls, foul]
  MIN: [minutes, minute]
  FGM: [FG, shots]
  FGA: [FG, shots, shooting]
  FG3M: [3Pt, threes]
  FG3A: [3Pt]
  FTM: [FT]
  FTA: [FT]
  FG_PCT: [percent, "%"]
  FG3_PCT: [percent, "%"]
  FT_PCT: [percent, "%"]
  TEAM-PTS: [points]
  TEAM-PTS_QTR1: [points]
  TEAM-PTS_QTR2: [points]
  TEAM-PTS_QTR3: [points]
  TEAM-PTS_QTR4: [points]
  TEAM-PTS_HALF1: [points]
  TEAM-PTS_HALF2: [points]
  TEAM-BENCH_PTS: [points]
  TEAM-MARGIN: [point, points]
  TEAM-MARGIN_HALF1: [point, points]
  TEAM-REB: [rebounds, rebound, boards]
  TEAM-AST: [assists]
  TEAM-TOV: [turnovers]
  TEAM-FG_PCT: [percent, "%"]
  TEAM-FG3_PCT: [percent, "%"]
  TEAM-FT_PCT: [percent, "%"]
  TEAM-DOUBLE_FIGURES: [players]
  TEAM-WINS: [wins]
  TEAM-LOSSES: [losses]

unstated: [TEAM_CITY, START_POSITION, HOME_AWAY, day]

derived:
  WEEKDAY: {weekday: day, format: "%m_%d_%y"}
  TEAM-PTS_HALF1: {sum: [TEAM-PTS_QTR1, TEAM-PTS_QTR2]}
  TEAM-PTS_HALF2: {sum: [TEAM-PTS_QTR3, TEAM-PTS_QTR4]}
  TEAM-MARGIN: {margin: TEAM-PTS}
  TEAM-MARGIN_HALF1: {margin: TEAM-PTS_HALF1}
  TEAM-BENCH_PTS: {total: PTS, by: TEAM, name: TEAM-NAME, without: START_POSITION}
  TEAM-DOUBLE_FIGURES: {total: PTS, at_least: 10, by: TEAM, name: TEAM-NAME}

rules:
  position: "([point|shooting] guard|[power|small] forward|center|big man|rookie|star|veteran)"
  side: "(the team|his team|the squad|the club|[the] {team})"
  led: "(led|lead|leading|paced|pacing)"
  beat: >-
    (defeated|beat|topped|downed|edged [out]|outlasted|routed|crushed|blew out|took down|knocked off|held off|upset
    |bested|dispatched|rolled over|rolled past|cruised past|got past|overcame|trounced|demolished|destroyed|stunned
    |prevailed over|defeating|beating|took care of|snuck past|squeaked by|blew past|throttled|pummeled)
  ordinal: "(second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|10th|11th|12th|13th|14th|15th)"
  games: "(game|games|contest|contests|outing|outings|matchups|meetings|appearances|starts|nights|tries)"
  period: "(quarter|period|frame)"
  outscored: "(outscored|out scored|outscoring|out scoring|outscore|out score)"
  by: "(|{number} - {number}|, {number} - {number} ,|by {number} [points]|by a {number} - {number} margin)"
  player: "({PLAYER_NAME}|{PLAYER_NAME}|{SECOND_NAME})"
  team: "(The {TEAM-NAME}|{TEAM-CITY}|The {TEAM-CITY} {TEAM-NAME})"
  had: "(had|recorded|finished with|posted|collected|tallied)"
  of: "(-|/|-of-|-for-)"
  percent: "(%| percent)"
  field: "from the (field|floor)"
  deep: "from (three|deep|three-point range|beyond the arc|3-point range)"
  line: "(from|at) the (line|free-throw line|stripe)"
  high: "(high|best|leading)"

facts:
  WON:
    about: team
    highest: TEAM-PTS
    ties: false
    phrases:
      - "*<beat>* [the] [host|visiting] {object}"
      - "*(win|victory)* (over|against) [the] [host|visiting] {object}"
      - "{subject} *(won|prevailed)* (.|,|{number} - {number}|by|the game|this game|on|at|in overtime)"
      - "(secure|secured|securing|earn|earned|got|get|seal|sealed|grab|grabbed) the *(win|victory)*"
      - "(came away|come away|escaped|walked away) with (a|the) *(win|victory)*"
      - "in (the|a) [{word}] *(win|victory|winning effort)*"
      - "{subject} to (a|the) *(win|victory)*"
      - "{subject} to *victory*"
  LOST:
    about: team
    lowest: TEAM-PTS
    ties: false
    phrases:
      - "*(fell|lost|falling|losing|loss|succumbed)* to [the] [host|visiting] {object}"
      - "(was|were) *(defeated|beaten|routed|blown out|edged|upset)* by [the] [host|visiting] {object}"
      - "{subject} *(lost|fell)* ({number} - {number}|at home|on the road|in overtime|the game)"
      - "(in|despite) (the|a) [{word}] *(loss|defeat|losing effort)*"
  HOME:
    about: team
    equals: {HOME_AWAY: home}
    phrases: ["*(host|hosting|hometown)* {subject}", "*hosted* [the] {object}", "*at home*", "*home* (win|victory|loss|matchup|game)"]
    implied_by:  # the arenas of 2014 to 2018
      76ers: [Wells Fargo Center]
      Bucks: ["[BMO Harris] Bradley Center"]
      Bulls: [United Center]
      Cavaliers: [Quicken Loans Arena]
      Celtics: [TD Garden]
      Clippers: [Staples Center]
      Grizzlies: [FedEx Forum, FedExForum]
      Hawks: [Philips Arena]
      Heat: [American Airlines Arena, AmericanAirlines Arena]
      Hornets: [Spectrum Center, Time Warner Cable Arena]
      Jazz: [Vivint Smart Home Arena, Energy Solutions Arena, EnergySolutions Arena]
      Kings: [Sleep Train Arena, Golden 1 Center]
      Knicks: [Madison Square Garden]
      Lakers: [Staples Center]
      Magic: [Amway Center]
      Mavericks: [American Airlines Center]
      Nets: [Barclays Center]
      Nuggets: [Pepsi Center]
      Pacers: [Bankers Life Fieldhouse]
      Pelicans: [Smoothie King Center]
      Pistons: [Palace of Auburn Hills, Little Caesars Arena]
      Raptors: [Air Canada Centre, Air Canada Center]
      Rockets: [Toyota Center]
      Spurs: [AT&T Center]
      Suns: [Talking Stick Resort Arena, US Airways Center]
      Thunder: [Chesapeake Energy Arena]
      Timberwolves: [Target Center]
      Trail Blazers: [Moda Center]
      Warriors: [Oracle Arena]
      Wizards: [Verizon Center, Capital One Arena]
  AWAY:
    about: team
    equals: {HOME_AWAY: away}
    phrases: ["*visiting* {subject}", "*visited* [the] {object}", "*on the road*", "*road* (win|victory|loss)"]
  WON_HALF1:
    about: team
    highest: TEAM-PTS_HALF1
    ties: false
    phrases:
      - "*<outscored>* [the] {object} <by> (in|over|during) the first half"
      - "*led* [by {number} [points]|{number} - {number}] at (halftime|the half|half time|the break)"
  WON_HALF2:
    about: team
    highest: TEAM-PTS_HALF2
    ties: false
    phrases:
      - "*<outscored>* [the] {object} <by> (in|over|during) the second half"
  WON_QTR1:
    about: team
    highest: TEAM-PTS_QTR1
    ties: false
    phrases:
      - "*<outscored>* [the] {object} <by> (in|over|during) the (first|opening) <period>"
  WON_QTR2:
    about: team
    highest: TEAM-PTS_QTR2
    ties: false
    phrases:
      - "*<outscored>* [the] {object} <by> (in|over|during) the second <period>"
  WON_QTR3:
    about: team
    highest: TEAM-PTS_QTR3
    ties: false
    phrases:
      - "*<outscored>* [the] {object} <by> (in|over|during) the third <period>"
  WON_QTR4:
    about: team
    highest: TEAM-PTS_QTR4
    ties: false
    phrases:
      - "*<outscored>* [the] {object} <by> (in|over|during) the (fourth|final) <period>"
  WON_REB:
    about: team
    highest: TEAM-REB
    ties: false
    phrases:
      - "*(outrebounded|out rebounded|outrebounding|out rebounding)* [the] {object}"
      - "*(won|winning|dominated|dominating)* the (rebounding|rebound) (battle|margin)"
  WON_FG_PCT:
    about: team
    highest: TEAM-FG_PCT
    ties: false
    phrases: ["*(outshot|out shot|outshooting|out shooting)* [the] {object}"]
  STARTED:
    about: player
    has: [START_POSITION]
    phrases:
      - "{subject} *started* (at|in|for|and|alongside|the game .|.|,)"
      - "{subject} was *(a starter|in the starting lineup)*"
      - "(got|drew|received|earned) *the start*"
      - "*starting* <position> {subject}"
  BENCH:
    about: player
    has: [MIN]
    lacks: [START_POSITION]
    phrases: ["*(off|off of|from) the bench*", "*(reserve|bench) role*", "*as a reserve*", "*reserve* [<position>] {subject}"]
  LED_PTS:
    about: player
    highest: PTS
    within: TEAM
    phrases:
      - "*<led>* <side> (with|in scoring|in points|,|.|as|by|on|to|off|offensively|once|again|scoring|in this|in the)"
      - "*(led|lead|leading) the (way|charge)*"
      - "*(led|paced)* by [the] [<position>] {subject}"
      - "*team <high>*"
      - "*(high point man|leading scorer|top scorer)*"
  LED_REB:
    about: player
    highest: REB
    within: TEAM
    phrases:
      - "*<led>* <side> (in rebounds|in rebounding|on the boards|on the glass|with [a {word}] {number} (rebounds|boards))"
      - "*team <high>* [of|with|in] [{number}] (rebounds|boards)"
  LED_AST:
    about: player
    highest: AST
    within: TEAM
    phrases: ["*<led>* <side> (in|with {number}) assists", "*team <high>* [of|with|in] [{number}] (assists|dimes)"]
  LED_MIN:
    about: player
    highest: MIN
    within: TEAM
    phrases: ["*<led>* <side> (in|with {number}) minutes", "*team <high>* [of|with|in] [{number}] minutes"]
  LED_STL:
    about: player
    highest: STL
    within: TEAM
    phrases: ["*<led>* <side> (in|with {number}) steals", "*team <high>* [of|with|in] [{number}] steals"]
  LED_BLK:
    about: player
    highest: BLK
    within: TEAM
    phrases: ["*<led>* <side> (in|with {number}) blocks", "*team <high>* [of|with|in] [{number}] (blocks|blocked)"]
  LED_BENCH:
    about: player
    has: [BENCH]
    highest: PTS
    within: TEAM
    phrases:
      - "*<led> the (bench|second unit|reserves)*"
      - "*<led>* [the] {team} ['s|'] (bench|second unit|reserves)"
      - "*<led> all (bench players|reserves)*"
      - "*bench <high>*"
      - "*<led> the (way|charge)* (off the bench|for the (bench|second unit|reserves))"
      - "*<led> the (way|charge)* for the {team} ['s|'] (bench|second unit|reserves)"
      - "(bench|second unit|reserves) (was|were) *(led|paced)* by {subject}"
  LED_STARTERS:
    about: player
    has: [STARTED]
    highest: PTS
    within: TEAM
    phrases: ["*<led> the (starters|starting five|starting unit|starting lineup)*", "*<led>* [the] {team} ['s|'] starters",
              "starters were *(led|paced)* by {subject}", "*<led> the way* for the {team} ['s|'] (starters|first unit)"]
  GAME_HIGH_PTS:
    about: player
    highest: PTS
    phrases: ["*game <high>*", "*<led> all (scorers|players)*", "*game 's (leading|top|high) scorer*"]
  GAME_HIGH_REB:
    about: player
    highest: REB
    phrases: ["*game <high>* [of|with|in] [{number}] (rebounds|boards)", "*<led> all rebounders*"]
  GAME_HIGH_AST:
    about: player
    highest: AST
    phrases: ["*game <high>* [of|with|in] [{number}] (assists|dimes)"]
  GAME_HIGH_MIN:
    about: player
    highest: MIN
    phrases: ["*game <high>* [of|with|in] [{number}] minutes"]
  GAME_HIGH_BLK:
    about: player
    highest: BLK
    phrases: ["*game <high>* [of|with|in] [{number}] (blocks|blocked)"]
  GAME_HIGH_STL:
    about: player
    highest: STL
    phrases: ["*game <high>* [of|with|in] [{number}] steals"]
  DOUBLE_DOUBLE:
    about: player
    at_least: 10
    of: [PTS, REB, AST, STL, BLK]
    count: 2
    phrases: ["double (double|doubles|doubled)"]
  TRIPLE_DOUBLE:
    about: player
    at_least: 10
    of: [PTS, REB, AST, STL, BLK]
    count: 3
    phrases: ["triple (double|doubles|doubled)"]
  DOUBLE_FIGURES:
    about: player
    at_least: 10
    of: [PTS]
    phrases: ["double (figures|digits)", "*double (figure|digit)* (points|scoring|scorer)"]
  SECOND_PTS:
    about: player
    highest: PTS
    within: TEAM
    rank: 2
    phrases:
      - "(was|finished) *second* (on the team|in scoring|on the {team})"
      - "*(second|next) (leading|highest) scorer*"

off_table:
  comparisons:
    phrases:
      - "(only other [{name}]|no other)"
      - "(right|far|close|just) behind"
      - "was *next*"
      - "the *only* [{team}] (player|starter|{team}|one|reserve|bench)"
      - "(near|neared|nearly|almost) [a|had a|recorded a|posted a|notched a|missed a] (double|triple) double"
      - "(missed|missing|flirted with|flirting with|approached|close to) [out on] a (double|triple) double"
      - "(shy|short|away) (of|from) (a|another|his {word}) (double|triple) double"
      - "(by|lead to|lead by|up) double (digits|figures)"
  the next game:
    scope: sentence
    phrases:
      - "(up next|next up|on deck|await|awaits|moving forward|going forward)"
      - "next (game|games|contest|matchup|opponent|outing|test|{number} games|week|play|time|stop)"
      - "(will|'ll) [now|next|then|also] (host|face|travel|head|play|take|visit|return|welcome|look|hope|try|have|get|be|stay|remain|continue|need|go|square|hit|wrap|finish|close|open|seek|aim|meet|battle|kick|begin|start|conclude|make|see|enjoy|match|attempt|do|move|come|likely)"
      - "(head|heads|travel|travels) (to|home|back|out|on|into)"
      - "(return|returns) (home|to action)"
      - "{team} [now|next] (host|hosts|face|faces|play|plays|visit|visits|welcome|welcomes|take on|takes on|look to|looks to)"
      - "(a|{number}) (day|days) off"
  the next opponent:
    only_in: the next game
    phrases: ["(against|play|host|hosting|take on|face|visit|visiting|host to|with|await|welcome) [the] *{team}*", "(travel|head|travels|heads) to *{team}*"]
  averages:
    scope: rest
    phrases: ["(averaging|averaged|averages|average|averagin)"]
  other games:
    scope: clause
    phrases:
      - "(last|past|previous|prior) [{number}|few|several|couple [of]] (<games>|week|weeks|month|months|season|year)"
      - "(last|past|previous) {number}"
      - "(over|in|during) (that|this) (span|stretch)"
      - "per (game|contest|night)"
      - "(in|of|through) [the|his|their] first {number} <games>"
      - "(this|the) month"
      - "so far"
  earlier games:
    report: false
    phrases:
      - "(coming|came|come|fresh) off [of] (a|an|his|their|back|{number})"
      - "(came|coming|come|comes|going|heading|went) into (the|this|{value}) [game|contest|night|matchup]"
      - "(entered|entering) (the (game|contest|night)|{value})"
      - "(bounce|bounced|bouncing) back"
      - "(in a row|lone|recently|lately|as of late|of late|recent|again|debut|revenge|rematch|yesterday|tomorrow)"
      - "(continued|continues|continue|continuing)"
      - "(has|have|'s|'ve) [now|also|not|n't|really] been"
      - "(has|have|'s|'ve) now"
      - "(has|have|'ve) (won|lost|dropped)"
      - "another (double|triple|strong|solid|big|great|huge|impressive|stellar|dominant|monster|loss|win)"
  streaks:
    phrases:
      - "({number}|<ordinal>) (straight|consecutive|in a row)"
      - "[{number} game] [win|winning|losing|hot] (streak|skid|slide)"
      - "(consecutive|back to back|back to backs|undefeated|winless|unbeaten)"
      - "[{number} game] (road trip|homestand|home stand|road swing)"
      - "{number} game"
      - "{number} <games>"
      - "<ordinal> (game|time|win|loss|victory|double double|triple double|start|night)"
      - "first (win|loss|victory|double double|triple double|start|time|game|career)"
  records:
    phrases:
      - "(season|career|franchise|league|personal) (high|highs|best|low|worst|record|leading)"
  careers and seasons:
    report: false
    phrases:
      - "(this|the|last|all|his|their|regular|young) (season|year|campaign)"
      - "(season|seasons|career|offseason|preseason|history|all star|mvp|rookie|veteran|sophomore|record setting)"
      - "{number} year [old]"
      - "<ordinal> year"
  standings:
    phrases:
      - "(first|last|<ordinal>) (place|seed|spot)"
      - "(are|to|is) *{number} - {number} (at home|on the road)*"
  the league:
    report: false
    phrases:
      - "[eastern|western] conference"
      - "[atlantic|central|southeast|southwest|northwest|pacific] division"
      - "(playoff|playoffs|postseason|standings|seed|seeded|seeding|lottery|series|finals|championship|contenders|.500)"
      - "(in|of) the (east|west|league|nba)"
      - "(best|worst) (record|team|teams)"
  injuries and rosters:
    report: false
    phrases:
      - "(injury|injuries|injured|sidelined|illness|sore|soreness|sprain|sprained|strain|strained|concussion|surgery|flu)"
      - "(ankle|knee|hamstring|groin|shoulder|wrist|calf|hip|achilles|thumb|toe|quad|elbow|foot|finger|spasms)"
      - "(absence|absent|suspension|suspended|ejected|ejection|rested|resting|shorthanded|short handed|undermanned)"
      - "(in place of|sat out|sit out|sitting out|ruled out|held out|filling in|filled in|returned from|return from|returning from)"
      - "(were|was|play|played|playing|game) without"
      - "(inactive|returned to the|return of|return to|first round|draft)"
      - "(trade|traded|acquired|signed|contract|coach|drafted|fantasy)"
  the course of play:
    report: false
    phrases:
      - "(buzzer|game winner|game winning|game tying|go ahead|lead changes|comeback|wire to wire|never trailed)"
      - "(home (floor|court|crowd|team|fans)|scoreless|fouled out|fouling out|foul trouble|technical|flagrant)"
      - "(overtime|in the paint|fast break|second chance)"
  runs and leads:
    phrases:
      - "as (many|much) as {number}"
      - "{number} - {number} run"
      - "{number} (seconds|minutes) (left|remaining|to go|to play)"
      - "(battled|stormed|clawed|fought|roared) back"

numbers:
  "1": ["(and|,|with|added|adding|included|recorded) *(a|an)* (steal|block|blocked shot|rebound|assist|turnover) (.|,|and|in|over|across|to|off)"]
  "2": ["*pair* of (steals|blocks|rebounds|assists|turnovers|threes|boards)"]

ignore:
  - "*(three|3)* (point|pointer|pointers|pt|pts|ptrs|ball|balls)"
  - "(from|for|on|of) *three* (.|,|and|as|while|in|on|for|to|with|but|range|land|\\))"
  - "(the|these|those|both) *two* (teams|squads|sides|clubs|players|combined|guards|of them)"
  - "*two* [{word}] teams"
  - "*two* of the (best|worst|top|league|nba)"
  - "after *(one|two|three)* (quarter|quarters|periods|period)"
  - "neither *team leading*"
  - "(first|final|last|opening|all|through|after|middle) *(two|three|four)* (quarters|periods|frames)"
  - "(first|final|opening) *(12|24)* minutes"
  - "starting *five*"
  - "*one two* punch"
  - "(players|starters|others|scorers|guys|reserves) [{word}] [{word}] [{word}] *double (figures|digits|figure|digit)*"

# Plain wordings that RotoWire's authors seldom use, but other people and models do.
examples:
  PTS:
    - "<player> <had> {PTS} (points|pts), {REB} (rebounds|boards|reb) and {AST} (assists|ast)."
    - "<player> \\({PTS} (pts|points), {REB} (reb|rebounds), {AST} (ast|assists), {STL} (stl|steals), {BLK} (blk|blocks)\\) played well."
    - "<player> <had> {OREB} offensive (rebounds|boards)[ and {DREB} defensive rebounds]."
    - "<player> <had> {REB} rebounds, {OREB} (of them offensive|on the offensive glass)."
    - "<player> <had> {DREB} defensive (rebounds|boards)."
    - "<player> (had|committed|picked up|was called for) {PF} [personal ]fouls[ in {MIN} minutes]."
    - "<player> (had|committed) {TO} turnovers[ and {PF} fouls]."
    - "<player> (played|logged|was on the (floor|court) for) {MIN} minutes."
    - "<player> (shot|hit|made) {FG_PCT}<percent> <field>."
    - "<player> (shot|hit|made) {FG3_PCT}<percent> <deep>."
    - "<player> (shot|hit|made) {FT_PCT}<percent> <line>."
    - "<player> <had> {PTS} points on {FGM}<of>{FGA} shooting[, including {FG3M}<of>{FG3A} <deep>]."
    - "<player> (went|shot|was|hit|made) {FGM}<of>{FGA} (<field>|overall)[ and {FTM}<of>{FTA} <line>]."
    - "<player> (went|shot|was|hit|made) {FG3M}<of>{FG3A} <deep>[ and {FGM}<of>{FGA} (overall|<field>)]."
    - "<player> (went|shot|was|hit|made) {FTM}<of>{FTA} <line>."
    - "<player> (hit|made|sank) {FGM} of [his ]{FGA} (shots|field goals|field goal attempts)[ and {FTM} of [his ]{FTA} free throws]."
    - "<player> (hit|made|sank|drained) {FG3M} [of [his ]{FG3A} ](threes|three-pointers|3-pointers|triples)."
    - "<player> (hit|made|sank) ({FTM} free throws|{FGM} field goals)."
    - "<player> (attempted|took) ({FGA} (shots|field goals)|{FTA} free throws|{FG3A} (threes|three-pointers))."
    - "<player> (blocked {BLK} shots|stole the ball {STL} times|turned the ball over {TO} times)."
  TEAM-PTS:
    - "<team> (scored|put up|finished with|totaled) {TEAM-PTS} points[ in the game| on the night]."
    - "<team> (scored|had|managed) {TEAM-PTS} points[, while the {TEAM-NAME:rival} scored {TEAM-PTS:rival}]."
    - "<team> <had> {TEAM-REB} rebounds[, {TEAM-AST} assists and {TEAM-TOV} turnovers]."
    - "<team> (<had>|handed out|dished out) {TEAM-AST} assists[ and {TEAM-REB} rebounds][ as a team]."
    - "<team> (had|committed) {TEAM-TOV} turnovers[ and forced {TEAM-TOV:rival}]."
    - "<team> shot {TEAM-FG_PCT}<percent> <field>[ and {TEAM-FG3_PCT}<percent> <deep>]."
    - "<team> shot ({TEAM-FT_PCT}<percent> <line>|{TEAM-FG3_PCT}<percent> <deep>)."
    - "<team> (scored|had) {TEAM-PTS_QTR1} points in the (first|opening) quarter[ and {TEAM-PTS_QTR2} in the second]."
    - "<team> (scored|had) {TEAM-PTS_QTR2} points in the second quarter[ and {TEAM-PTS_QTR3} in the third]."
    - "<team> (scored|had) {TEAM-PTS_QTR3} points in the third quarter[ and {TEAM-PTS_QTR4} in the fourth]."
    - "<team> (scored|had) {TEAM-PTS_QTR4} points in the (fourth|final) quarter."
    - "<team> (scored|had) ({TEAM-PTS_HALF1} points in the first|{TEAM-PTS_HALF2} points in the second) half."
    - "<team> got {TEAM-BENCH_PTS} points from (the|their) (bench|reserves)."
    - "<team> (are now|improved to|fell to|dropped to|moved to) {TEAM-WINS}-{TEAM-LOSSES}."
    - "<team> (have|now have) {TEAM-WINS} wins and {TEAM-LOSSES} losses."
  WON:
    - "<team> (won|beat the {TEAM-NAME:rival}) by {TEAM-MARGIN}[ points]."
    - "<team> (won|beat the {TEAM-NAME:rival}|won the game)[,] {TEAM-PTS}(-| to ){TEAM-PTS:rival}."
  LOST:
    - "<team>[ \\({TEAM-WINS}-{TEAM-LOSSES}\\)] (lost|fell) to the {TEAM-NAME:rival}[ \\({TEAM-WINS:rival}-{TEAM-LOSSES:rival}\\)][,] {TEAM-PTS:rival}-{TEAM-PTS}."
    - "<team> (lost|fell|were beaten by the {TEAM-NAME:rival}|lost to the {TEAM-NAME:rival})[,] {TEAM-PTS:rival}-{TEAM-PTS}."
    - "<team> (lost|fell|lost to the {TEAM-NAME:rival}|fell to the {TEAM-NAME:rival})[,] {TEAM-PTS}-{TEAM-PTS:rival}."

# The checker lets these pass as opinion or colour, but no cell settles them, so the default writer leaves them out.
avoid:
  [
    # Ranks and comparisons.
    only, other, another, next, followed, following, behind him, far behind, right behind, close behind, tied, matched,
    was second, finished second, was third, finished third, best, better, worst, worse, superior, most, more, less,
    fewer, than, top, highest, biggest, compared, equally, same, closely, distant, advantage, differential, ratio,
    margin, difference, decisive, deciding, dominated, dominant, dominating, blowout, lead, leads, leader, leaders,
    winning, spearheaded, carried, carry, load, hero, catalyst, key, factor, player of the game, rounded out,
    round out, rounding out, all, every, perfect, full, rare, high, low,
    # Several entities at once.
    both, each, apiece, a piece, respectively, respective, combined, together, teammate, teammates, mate, duo, trio,
    joining, alongside, starters, reserves, backcourt, frontcourt, unit, lineup, former, latter, brother,
    aforementioned, one, two, five,
    # Roles and reputations.
    guard, forward, center, wing, big man, sixth man, star, stars, superstar, young, starter, starting, sub, spark,
    pine, visitors, usual, typically, trademark, vintage, standards, surprise, surprising, surprisingly, still, form,
    return, since, has, have,
    # The course of play, and verdicts that the numbers may not bear out.
    early, late, never, throughout, majority, close, away, run, control, pace, exiting, despite, afternoon, evening,
    tonight, struggled, struggle, poor, poorly, bad, rough, tough, ugly, meager, lowly, quiet, modest, failed, unable,
    n't, not, "no", enough, huge, big, monster, monstrous, massive, beast, whopping, ridiculous, stellar, spectacular,
    fantastic, outstanding, remarkable, hot, lights, fire, exploded, efficient, bright, success, successful,
    impressive, great, excellent, balanced, force, stuffed, filled, solid, nice, good, strong, productive, effective,
    shot well, played well, very, really, especially, little,
  ]
