"""The words and signs for scales, currencies and units."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

SCALE_WORDS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12, "quadrillion": 10**15}
SCALES = SCALE_WORDS | {"lakh": 10**5, "crore": 10**7}
SCALES |= {f"{word}s": scale for word, scale in SCALES.items()}
SCALES |= dict.fromkeys(("k", "tsd", "thous"), 10**3)
SCALES |= dict.fromkeys(("mn", "mln", "mio", "mil"), 10**6)
SCALES |= dict.fromkeys(("bn", "bln", "mrd"), 10**9)
SCALES |= dict.fromkeys(("tn", "trn"), 10**12)
# Also metres, millimetres, bytes and tonnes, so they are scales only beside a currency or as a capital.
SCALE_LETTERS = {"m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12}

CURRENCY_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY"}
CURRENCY_SIGNS |= {"₪": "ILS", "₦": "NGN", "₱": "PHP", "₫": "VND", "฿": "THB", "₴": "UAH", "zł": "PLN", "kč": "CZK"}
CURRENCY_SIGNS |= {"us$": "USD", "us $": "USD", "u.s.$": "USD", "c$": "CAD", "ca$": "CAD", "cdn$": "CAD", "a$": "AUD"}
CURRENCY_SIGNS |= {"au$": "AUD", "nz$": "NZD", "hk$": "HKD", "s$": "SGD", "r$": "BRL", "mx$": "MXN", "nt$": "TWD"}
CURRENCY_SIGNS |= {"cn¥": "CNY", "rmb": "CNY"}
_CURRENCY_NAMES = """USD dollar,us dollar,u.s. dollar,u.s dollar,american dollar|EUR euro|JPY yen,japanese yen
GBP british pound,pound sterling,pounds sterling,sterling,gb pound|CNY yuan,chinese yuan,renminbi|CAD canadian dollar
AUD australian dollar|NZD new zealand dollar|HKD hong kong dollar|SGD singapore dollar|TWD new taiwan dollar,nt dollar
INR rupee,indian rupee|KRW korean won,south korean won|CHF swiss franc|RUB ruble,rouble,russian ruble
SEK swedish krona,swedish kronor|NOK norwegian krone,norwegian kroner|DKK danish krone,danish kroner
PLN zloty,polish zloty|BRL brazilian real,brazilian reais,reais|MXN mexican peso|ZAR south african rand
TRY turkish lira|THB baht,thai baht|IDR rupiah,indonesian rupiah|MYR ringgit,malaysian ringgit|HUF forint
CZK czech koruna|ILS shekel|NGN naira|PHP philippine peso|VND vietnamese dong|UAH hryvnia|AED uae dirham
SAR saudi riyal|EGP egyptian pound|ARS argentine peso|CLP chilean peso|COP colombian peso|PKR pakistani rupee
KES kenyan shilling|RON romanian leu|BGN bulgarian lev|ISK icelandic krona|QAR qatari riyal|BDT taka"""
_NAMES_OF = {entry[:3]: entry[4:].split(",") for entry in re.split(r"[|\n]", _CURRENCY_NAMES)}
CURRENCIES = frozenset(_NAMES_OF)
DOLLARS = frozenset({"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP", "COP"})  # All written $.
_CODES_THAT_ARE_WORDS = frozenset({"TRY", "RUB", "COP", "RON", "PHP", "ARS", "SAR", "CAD", "ILS", "KES"})


class Measure(NamedTuple):
    """`size` is in the base unit of the `dimension`. `plural` is the form that follows any number but 1."""

    dimension: str
    size: Decimal
    plural: str


# dimension: name size other spellings. A name that ends in + takes an s in the plural.
_MEASURES = """share: % 1 percent,per cent,pct,percentage
points: pp 1 percentage point,percent point,% point,ppt,p.p.,%pt|bp 0.01 bps,basis point
length: mm 0.001 millimeter,millimetre|cm 0.01 centimeter,centimetre|m 1 meter,metre|km 1000 kilometer,kilometre,kms
length: inch 0.0254 inches|ft 0.3048 foot,feet|yard+ 0.9144 yd,yds|mile+ 1609.344 mi
mass: mg 0.001 milligram|g 1 gram|kg 1000 kilogram,kilo,kgs|tonne+ 1e6 metric ton,metric tonne,t|ton+ 1e6
mass: lb 453.59237 lbs|pound+ 453.59237|ounce+ 28.349523125 oz
area: m² 1 m2,sqm,sq m,square meter,square metre|km² 1e6 km2,km square,sq km,square km,square kilometer,square kilometre
area: hectare+ 1e4 ha|acre+ 4046.8564224|sq_ft 0.09290304 sqft,square foot,square feet|sq_mi 2589988.11 square mile
volume: ml 0.001 milliliter,millilitre|liter+ 1 litre,l|hectoliter+ 100 hectolitre|m³ 1000 m3,cubic meter,cubic metre
volume: gallon+ 3.785411784|barrel+ 158.987294928 bbl|cu_ft 28.316846592 cubic foot,cubic feet
speed: km/h 1 km / h,kph,kmh,kilometers per hour,kilometres per hour|mph 1.609344 miles per hour|knot+ 1.852
speed: m/s 3.6 m / s,meters per second,metres per second
time: ms 0.001 millisecond|second+ 1 sec,secs|minute+ 60 min,mins|hour+ 3600 hr,hrs,h|day+ 86400|week+ 604800
time: month+ 2629800|year+ 31557600 yr,yrs
power: watt+ 1|kw 1e3 kilowatt|mw 1e6 megawatt|gw 1e9 gigawatt
energy: kwh 1 kilowatt hour,kilowatt-hour|mwh 1e3 megawatt hour,megawatt-hour|gwh 1e6 gigawatt hour,gigawatt-hour
energy: twh 1e9 terawatt hour,terawatt-hour
data: kb 1e3 kilobyte|mb 1e6 megabyte|gb 1e9 gigabyte|tb 1e12 terabyte|petabyte+ 1e15|exabyte+ 1e18
bandwidth: kbps 1 kbit/s|mbps 1e3 mbit/s|gbps 1e6 gbit/s
frequency: hz 1 hertz|khz 1e3 kilohertz|mhz 1e6 megahertz|ghz 1e9 gigahertz
pressure: hpa 1 hectopascal,mbar,millibar
celsius: °c 1 ° c,℃,ºc,˚c,celsius,degree celsius,degrees celsius,degrees c
fahrenheit: °f 1 ° f,℉,ºf,˚f,fahrenheit,degree fahrenheit,degrees fahrenheit,degrees f"""
_CAPITALS = "kW MW GW kWh MWh GWh TWh kB MB GB TB Mbps Gbps Hz kHz MHz GHz hPa °C °F"
SYMBOLS = {symbol.lower(): symbol for symbol in _CAPITALS.split()}


def _measures() -> tuple[dict[str, Measure], dict[str, str]]:
    measures = {}
    names: dict[str, str] = {}
    for line in _MEASURES.splitlines():
        dimension, entries = line.split(": ")
        for entry in entries.split("|"):
            marked, size, *others = entry.split(" ", 2)
            name = marked.rstrip("+").replace("_", " ")
            plural = "inches" if name == "inch" else name + "s" * marked.endswith("+")
            measures[name] = Measure(dimension, Decimal(size), plural)
            spellings = others[0].split(",") if others else []
            names |= dict.fromkeys([name, plural, *spellings, *(f"{s}s" for s in spellings if len(s) > 3)], name)
    return measures, names


MEASURES, _UNIT_NAMES = _measures()
_UNIT_NAMES |= {name + s: code for code, names in _NAMES_OF.items() for name in names for s in ("", "s")}
_UNIT_NAMES |= {code.lower(): code for code in CURRENCIES - _CODES_THAT_ARE_WORDS} | CURRENCY_SIGNS
_UNIT_NAMES["％"] = "%"
_UNIT_NAMES |= {name.replace(" ", ""): code for name, code in _UNIT_NAMES.items() if name.startswith("u.s")}
NEVER_SCALED = frozenset({"%", "pp", "bp"})


def unit_named(words: str) -> str | None:
    """The one name of a known unit or currency: "kilograms" is "kg", and "U.S. dollars" is "USD"."""
    return words if words in CURRENCIES else _UNIT_NAMES.get(" ".join(words.lower().split()))


def folded(word: str) -> str:
    """In lower case, as `re` sees it when it ignores case: it takes the Turkish İ and ı for i."""
    return word.replace("İ", "i").replace("ı", "i").casefold()


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words. They are grouped by first letter, which `re` does not do by itself."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        endings.setdefault(word[0], []).append(re.escape(word[1:]).replace(r"\ ", r"\s"))
    return "(?:" + "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items()) + ")"


_WORD = re.compile(r"\s{0,2}(?:[^\W\d_]+[23]?(?!\w)|[^\w\s])")
_BEGINNINGS = {name[: word.end()] for name in _UNIT_NAMES for word in _WORD.finditer(name)}


def unit_at(text: str, start: int) -> tuple[str, int] | None:
    """The known unit whose longest name starts there, after any space, and where the name ends."""
    found, end = None, start
    while word := _WORD.match(text, end):
        end = word.end()
        words = text[start:end].lstrip()
        if (name := unit_named(words)) and words not in ("G", "H", "T"):
            found = name, end
        elif " ".join(words.lower().split()) not in _BEGINNINGS:
            break
    return found


CURRENCY_BEFORE = (
    rf"(?:(?<![^\W\d]){any_of([*CURRENCY_SIGNS, *(c.lower() for c in CURRENCIES - _CODES_THAT_ARE_WORDS)])}"
    rf"|\b(?-i:{any_of(_CODES_THAT_ARE_WORDS - {'PHP'})})|[$€£¥])"
)
