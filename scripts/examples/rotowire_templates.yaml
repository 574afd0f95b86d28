# A plain baseline for RotoWire: the result, then the six highest scorers.
format_version: 1

roles:
  winner: {when: WON}
  loser: {when: LOST}

rules:
  rebounds: "{REB} rebound[{if REB != 1}s]"
  assists: "{AST} assist[{if AST != 1}s]"
  shooting: '\({FGM}-{FGA} FG, {FG3M}-{FG3A} 3Pt, {FTM}-{FTA} FT\)'

sentences:
  - >-
    The {winner.TEAM-CITY} {winner.TEAM-NAME} \({winner.TEAM-WINS}-{winner.TEAM-LOSSES}\) defeated
    the {loser.TEAM-CITY} {loser.TEAM-NAME} \({loser.TEAM-WINS}-{loser.TEAM-LOSSES}\)
    {winner.TEAM-PTS}-{loser.TEAM-PTS} [on {WEEKDAY}].
  - for: player
    highest: PTS
    top: 6
    say: >-
      {PLAYER_NAME} [{if LED_PTS}led the {TEAM.TEAM-NAME} and] scored {PTS} points <shooting>
      [{if REB} to go with <rebounds> [{if AST > 2} and <assists>]].
