"""What one visitor may ask of the server. docs/space.md lists the same figures."""

from slotscribe import InputError

UPLOAD_BYTES = 10 * 2**20
GRAMMAR_CHARACTERS = 1_000_000
LIST_VALUES = 100_000
LABELS = 150
SENTENCE_WORDS = 200
SENTENCE_CHARACTERS = 2_000
UPLOADED_SENTENCES = 20_000
TRAINING_MINUTES = 3.0

TABLES_IN_A_FILE = 200
ROWS = 200
CELLS = 10_000
CELL_CHARACTERS = 1_000
TEXT_CHARACTERS = 20_000
WRITTEN_CHARACTERS = 300_000

JOB_SECONDS = 60
JOB_BYTES = 4 * 2**30
WAITING_JOBS = 50
SESSIONS = 500

NO_LIMIT_ELSEWHERE = "The slotscribe command takes more"


def at_most(limit: int, found: int, unit: str, subject: str) -> None:
    if found > limit:
        raise InputError(f"{subject} has {found:,} {unit}, and this page takes {limit:,}. {NO_LIMIT_ELSEWHERE}")
