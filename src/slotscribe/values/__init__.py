"""Numbers, amounts, units, dates and times: read them, compare them and spell them.

Saved models carry copies of these files, so they import nothing else of slotscribe.
"""
