"""The parts of a number format, such as `#,##0.00;[Red](#,##0.00)`."""

import re

_PART = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_DATE_PART = re.compile(r"[ymdhs]+|\[(?:h+|m+|s+)\]", re.IGNORECASE)
MAX_FORMAT_LENGTH = 255  # Excel's own limit.

# Formats that a workbook names by number alone. Excel shows 14 and 22 in the order of the reader's country, so the
# file does not say what its author saw.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd hh:mm",
    41: '#,##0;(#,##0);"-"',
    42: '"$"#,##0;"$"(#,##0);"$""-"',
    43: '#,##0.00;(#,##0.00);"-"',
    44: '"$"#,##0.00;"$"(#,##0.00);"$""-"',
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
}
BUILT_IN |= dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd")
BUILT_IN |= dict.fromkeys(range(32, 36), "h:mm:ss")
for _ids, _code in (((5, 6), '"$"#,##0'), ((7, 8), '"$"#,##0.00'), ((37, 38), "#,##0"), ((39, 40), "#,##0.00")):
    BUILT_IN |= dict.fromkeys(_ids, f"{_code};({_code})")


def sections_of(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for part in _PART.findall(number_format[:MAX_FORMAT_LENGTH]):
        if part == ";":
            sections.append([])
        else:
            sections[-1].append(part)
    return sections


def is_date_part(part: str) -> bool:
    return bool(_DATE_PART.fullmatch(part))


def literal(part: str) -> str:
    """What a part that stands for no digit shows. Padding, colours and conditions show nothing."""
    if part.startswith("["):
        return part[2:-1].split("-")[0] if part.startswith("[$") else ""
    return "" if part[0] in "_*" else part[1:] if part[0] == "\\" else part.strip('"')
