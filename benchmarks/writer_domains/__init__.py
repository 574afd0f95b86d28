"""Made-up domains for the writer, each with its oracle. Nothing here imports slotscribe.

A domain has `table`, which draws rows; `facts`, which lists all that its wordings can truly say of them; and `plan`,
which picks what one text says. A model wrote the wordings.
"""
