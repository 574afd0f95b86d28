"""What the numbers in the writer's tensors mean. Saved models depend on every value here."""

from enum import IntEnum
from typing import Any

# A text is [SUPPORTED | UNSUPPORTED] words STOP, once a sentence, then END. Copy-gate models mark no sentences.
SPECIAL_TOKENS = ("<pad>", "<unk>", "<start>", "<end>", "<supported>", "<unsupported>", "<stop>")
PAD, UNK, START, END, SUPPORTED, UNSUPPORTED, STOP = range(len(SPECIAL_TOKENS))
IGNORED = -100
UNKNOWN_VALUE = 1

MAX_RECORDS = 1024  # in one entity
RANKS = 12  # 0 is no number, and the last also stands for every lower place
MAGNITUDES = 12


class Column(IntEnum):
    """The last axis of `input_ids`, which is [table, entity, record, column]."""

    KEY = 0  # 0 marks padding
    VALUE = 1
    RANK = 2  # among the table's values of this key
    SIBLING_RANK = 3  # among those of the entities that link to the same one
    MAGNITUDE = 4  # among the corpus's values of this key
    MATCH = 5  # typed copying: this key and value, if a token spells them; copy gate: the value as a token
    TWIN = 6  # the first cell that holds the same text, as entity * MAX_RECORDS + record
    USE = 7
    KIND = 8  # of the entity, such as player or team, numbered from 0 in each table
    PARENT = 9  # 1 + the entity that this one links to, such as a player's team, or 0
    RELATIVE = 10  # 1 for a fact that ranks the entity within a group, such as "led the team"
    PREMISE = 11  # 1 + the record of the fact that this one includes, as "led the guests" does "a guest", or 0


class Use(IntEnum):
    FACT = 0
    NAME = 1
    SHARED_NAME = 2  # another entity has it too, so it would not say who is meant


class Role(IntEnum):
    """How the entity behind a copy token relates to the text so far."""

    WORD = 0  # not a copy
    NEW = 1  # a name, the entity's first in the text
    KNOWN = 2  # a name, its first in the sentence
    AGAIN = 3
    CURRENT = 4  # a fact about the entity of its kind that the sentence named last
    SUBJECT = 5  # ... named first
    NEXT = 6  # ... will name next
    AHEAD = 7  # the 95 of "95-88": the subject's, and the larger
    BEHIND = 8
    ANY = 9  # anything else, which a faithful text never uses


class Trait(IntEnum):
    """The columns of `token_traits`."""

    KEY = 0
    MATCH = 1  # 0 if the token copies any value as it stands
    ROLE = 2
    CLASS = 3  # one token stands for all that differ only in the number that they copy
    SUPPORTED = 4  # it occurs in a supported training sentence
    NESTING = 5  # the brackets that it opens, less those that it closes


def pack(token: int, entity: int, record: int, vocab_size: int) -> int:
    """One id for a token and the cell that it copies. A word's id is its token."""
    return token + vocab_size * (1 + entity * MAX_RECORDS + record)


def unpack(ids: Any, vocab_size: int) -> tuple[Any, Any, Any]:
    """The token, entity and record of an id, or of a tensor of them. A word's entity is -1."""
    cell = ids // vocab_size - 1
    return ids % vocab_size, cell // MAX_RECORDS, cell % MAX_RECORDS
