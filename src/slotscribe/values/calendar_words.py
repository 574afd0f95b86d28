"""The names of months and weekdays."""

import re

_MONTHS = "January February March April May June July August September October November December"
MONTHS = tuple(_MONTHS.split())
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# German, French, Spanish, Italian, Portuguese and Dutch. Loading them from Babel would slow every start.
_OTHER_MONTHS = """januar jänner janvier janv enero ene gennaio gen janeiro januari
februar février févr fév febrero febbraio fevereiro fev februari
märz mär mrz mars marzo março maart mrt
avril avr abril abr aprile
mai mayo maggio mag maio mei
juni juin junio giugno giu junho
juli juillet juil julio luglio lug julho
août agosto ago augustus
septembre septiembre settembre set setembro
oktober okt octobre octubre ottobre ott outubro out
novembre noviembre novembro
dezember dez décembre déc diciembre dic dicembre dezembro"""
_ENGLISH = {
    name: month for month, line in zip(MONTHS, _OTHER_MONTHS.splitlines(), strict=True) for name in line.split()
}
_WORD = re.compile(r"(?:\bde )?([^\W\d_]{3,})(?: de\b)?")


def with_english_months(label: str) -> str:
    return _WORD.sub(lambda word: _ENGLISH.get(word[1].lower(), word[0]), label)
