import pytest

from slotscribe.files.workbooks.number_formats import shown_number

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
SCALED = '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0'
MARCH_5 = 45356


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (4.0, "General", "4"),
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "General", "0.0000001"),
        (-2, 'General" units"', "-2 units"),
        (7, "@", "7"),
        (2.5, "0", "3"),
        (4.5, "0.00", "4.50"),
        (4.5, "0.0#", "4.5"),
        (0.456, "0.0%", "45.6%"),
        (45.6, "0.0\\%", "45.6%"),
        (-0.004, "0.0", "0.0"),
        (1234567, "#,##0", "1,234,567"),
        (1234567, '0.0,,"M"', "1.2M"),
        (1234567, "0.00E+00", "1.23E+06"),
        (999999, "##0.0E+0", "1.0E+6"),
        (7, "000", "007"),
        (21341234, "00000-0000", "02134-1234"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (12.25, "# ?/?", "12 1/4"),
        (2.5, "?/8", "20/8"),
        (1200.5, '"$"#,##0.00', "$1,200.50"),
        (-3, "#,##0.00 [$€-407]", "-3.00 €"),
        (3, '0" a;b"', "3 a;b"),
        (-3, "0;[Red]0", "-3"),
        (-3, "0;;", "-3"),
        (3, ";;;", ""),
        (-3, "#,##0_);(#,##0)", "(3)"),
        (-0.12, "▲0%;▼0%", "▼12%"),
        (3, "+0;-0;0", "+3"),
        (0, "+0;-0;0", "0"),
        (0, '"Yes";"Yes";"No"', "No"),
        (5, ACCOUNTING, "$5.00"),
        (0, ACCOUNTING, "$-"),
        (815, SCALED, "815"),
        (8150, SCALED, "8.2K"),
        (-815, SCALED, "-815"),
        (MARCH_5, "mm-dd-yy", "2024-03-05"),
        (MARCH_5, "dddd d mmmm yyyy", "Tuesday 5 March 2024"),
        (MARCH_5, "dddd", "Tuesday"),
        (MARCH_5 + 847 / 1440, "mm:ss", "07:00"),
        (MARCH_5, "dd/mm/yyyy;@", "05/03/2024"),
        (MARCH_5, "yyyy-mm-dd h:mm:ss", "2024-03-05"),
        (MARCH_5 + 847 / 1440, "yyyy\\-mm\\-dd hh:mm", "2024-03-05 14:07"),
        (847 / 1440, "h:mm AM/PM", "2:07 PM"),
        (1565 / 1440, "[h]:mm", "26:05"),
        (83.45 / 86400, "mm:ss.00", "01:23.45"),
        (1e12, "yyyy-mm-dd", "1000000000000"),
    ],
)
def test_numbers_read_as_shown(value, number_format, text):
    assert shown_number(value, number_format) == text


@pytest.mark.parametrize(("value", "signed"), [(-1200, "-$1,200.00"), (0, "$0.00"), (5, "")])
def test_brackets_and_dashes_keep_their_plain_form(value, signed):
    assert shown_number(value, ACCOUNTING).signed == signed
