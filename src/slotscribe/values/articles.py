"""The English article before a name or a number, which follows its sound and not its spelling."""

import re
import unicodedata

_FIRST = re.compile(r"[-−+]?\d[\d,]*|[^\W_]+")
_NUMBER_WITH_VOWEL = re.compile(r"8.*|1[18](?:\d\d|(?:,?\d{3})*),?")  # 1850 is eighteen fifty.
_LETTERS_WITH_VOWEL = "aefhilmnorsx"
_SAID_AS_WORDS = re.compile(
    r"mrs?|ms|[smfl]t|sr|sgt|sim|ram|rom|lan|mac|sam|fax|fox|fed|fan|hub|hot|low|new|red|max|min|men|net|no|non|not"
    r"|run|set|six|sky|sun"
)
_WORD_ONSET = re.compile(r"(?:[fhlmnrsx]|f[lr]|s(?:[chklmnptw]|[cpt]r|ch|qu))[aeiou]|[aeio]")
_STARTS_WITH_VOWEL = re.compile(
    r"hour|honest|honou?r|heir|hors\b|y[^aeiouy]|uber|upon|umami|eul"
    r"|(?!eu|ewe|ewa|one(?:s|self|ness|time)?\b|once\b|oax|ouija)[aeio]"
    r"|un(?:i[dmnr](?!irect|odal)|iss|(?!anim|esco)[^i])|u(?!kr|i|y|n|[^aeiou][aeiouy])"
)


def article_for(words: str) -> str:
    """ "a" or "an": a Ukrainian, an hour, an NBA, a NATO, an $80."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", words[:40]) if not unicodedata.combining(char))
    first = _FIRST.search(plain.translate({ord("Ø"): "O", ord("ø"): "o", ord("Æ"): "Ae", ord("æ"): "ae"}))
    if not first or plain[: first.start()].strip().startswith(("-", "−", "+")):
        return "a"
    if not first[0][0].isalpha():
        return "an" if _NUMBER_WITH_VOWEL.fullmatch(first[0]) else "a"
    if plain[first.end() : first.end() + 1] == "$":
        return article_for(plain[first.end() :])
    word = re.split(r"\d", first[0])[0]
    has_vowel = (
        word[0].lower() in _LETTERS_WITH_VOWEL if _is_spelled_out(word) else _STARTS_WITH_VOWEL.match(word.lower())
    )
    return "an" if has_vowel else "a"


def _is_spelled_out(word: str) -> bool:
    lower = word.lower()
    if _SAID_AS_WORDS.fullmatch(lower) and word not in ("MS", "MR", "FT", "ST", "SR"):
        return False
    if len(word) == 1 or not re.search("[aeiouy]", lower) or (word[0].islower() and word[1].isupper()):
        return True
    if not word.isupper():
        return False
    return len(word) <= 3 or (len(word) <= 5 if lower[0] == "u" else not _WORD_ONSET.match(lower))
