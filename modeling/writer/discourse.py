"""Who a text is talking about, and which cells a reader would still attribute correctly.

The same rules label the training sentences and bar choices in decoding, so the model learns what it is allowed to say.
Sets of entities or cells are integers with one byte a member, which turn into tensors without a loop.
"""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .layout import Column, Role, Use

NOBODY = -1
NAME_ROLES = (Role.NEW, Role.KNOWN, Role.AGAIN)
_COLUMNS = [Column.KEY, Column.MATCH, Column.USE, Column.RANK, Column.RELATIVE]


def bit(member: int) -> int:
    return 1 << 8 * member


class Cell(NamedTuple):
    entity: int
    record: int
    key: int
    match: int
    use: int
    rank: int
    is_relative: int


class Scene:
    """One table's entities, as its rows of `input_ids` describe them."""

    def __init__(self, table: np.ndarray) -> None:
        self.table = table
        self.size, self.width = table.shape[:2]
        present = table[..., Column.KEY] > 0
        self.cell_count = int(present.sum())
        self.kinds: list[int] = table[:, 0, Column.KIND].tolist()
        self.parents: list[int] = (table[:, 0, Column.PARENT] - 1).tolist()
        self.has_name: list[bool] = (present & (table[..., Column.USE] == Use.NAME)).any(1).tolist()
        self.members: dict[int, list[int]] = defaultdict(list)
        self.families: dict[int, int] = defaultdict(int)
        for entity in np.flatnonzero(present.any(1)).tolist():
            self.members[self.kinds[entity]].append(entity)
            self.families[self.head(entity)] |= bit(entity)
        self.peers = {kind: sum(map(bit, members)) for kind, members in self.members.items()}
        self.everyone = sum(self.peers.values())
        self.linked = sum(family for head, family in self.families.items() if family != bit(head))

    def head(self, entity: int) -> int:
        return entity if self.parents[entity] == NOBODY else self.parents[entity]

    def is_alone(self, entity: int) -> bool:
        return len(self.members[self.kinds[entity]]) == 1

    def rival(self, entity: int) -> int:
        """The other one, where a kind has two members."""
        members = self.members[self.kinds[entity]]
        return sum(members) - entity if len(members) == 2 else NOBODY

    def cell(self, entity: int, record: int) -> Cell:
        return Cell(entity, record, *self.table[entity, record, _COLUMNS].tolist())

    def place(self, cell: Cell) -> int:
        return cell.entity * self.width + cell.record

    @cached_property
    def by_key(self) -> dict[int, dict[int, Cell]]:
        entities, records = np.nonzero(self.table[..., Column.KEY])
        rows = np.column_stack([entities, records, self.table[entities, records][:, _COLUMNS]]).tolist()
        cells: dict[int, dict[int, Cell]] = defaultdict(dict)
        for cell in map(Cell._make, rows):
            cells[cell.key][cell.entity] = cell
        return cells

    @cached_property
    def overlaps(self) -> dict[int, int]:
        """For the place of a fact, the cells that say part of the same."""
        premises, overlaps = self.table[..., Column.PREMISE], defaultdict[int, int](int)
        for entity, record in np.argwhere(premises).tolist():
            fact, premise = (entity * self.width + at for at in (record, int(premises[entity, record]) - 1))
            overlaps[fact] |= bit(premise)
            overlaps[premise] |= bit(fact)
        return overlaps


class Discourse(NamedTuple):
    scene: Scene
    named: int = 0
    used: int = 0  # cells
    last: int = NOBODY
    topic: int = NOBODY  # the one group that the sentence before was about
    # The rest starts afresh in each sentence.
    here: int = 0  # named in it
    involved: int = 0  # named, or the source of a fact
    current: int = 0  # of each kind, the latest
    subjects: int = 0  # of each kind, the first
    owed: int = 0  # a fact came before the name
    idle: int = 0  # named, with no fact yet
    compared: Cell | None = None  # the first half of a score
    has_news: bool = False
    unplaced: int = 0  # groups that a reader cannot guess, and that a fact such as "led the team" refers to

    def next_sentence(self) -> Discourse:
        scene = self.scene
        topic = self.last if self.last == NOBODY else scene.head(self.last)
        is_mixed = self.involved & scene.linked & ~scene.families.get(topic, 0)
        return Discourse(scene, self.named, self.used, self.last, NOBODY if is_mixed else topic)

    def fits(self, role: int, cell: Cell) -> bool:
        """Whether `role` describes the copying of `cell` at this point."""
        scene, entity, me = self.scene, cell.entity, bit(cell.entity)
        if cell.use != Use.FACT and role != Role.ANY:
            return role == (Role.AGAIN if self.here & me else Role.KNOWN if self.named & me else Role.NEW)
        if role == Role.CURRENT:
            return bool(self.current & me) or scene.is_alone(entity)
        if role == Role.NEXT:
            # After another's name a number would be read as his, but not a word: "beat the host Hawks".
            peers = scene.peers[scene.kinds[entity]]
            return not (self.current & peers if cell.rank else self.here & me or (self.owed | self.idle) & peers)
        if role == Role.BEHIND:
            return self.compared is not None and (scene.rival(entity), cell.key) == (
                self.compared.entity, self.compared.key)  # fmt: skip
        if role == Role.SUBJECT:
            return bool(self.subjects & me & ~self.current) and scene.rival(entity) != NOBODY
        if role == Role.AHEAD:
            rival = scene.by_key[cell.key].get(scene.rival(entity))
            return bool(self.subjects & me) and rival is not None and 0 < cell.rank < rival.rank
        return role == Role.ANY

    def is_clear(self, role: int, cell: Cell) -> bool:
        """Whether a reader would give `cell` to its own entity, and be told nothing false about who belongs to whom."""
        scene, me = self.scene, bit(cell.entity)
        if role == Role.ANY or cell.use == Use.SHARED_NAME or (self.compared is not None) != (role == Role.BEHIND):
            return False
        peers = scene.peers[scene.kinds[cell.entity]]
        if cell.use == Use.NAME and (self.owed | self.idle) & peers & ~me:
            return False
        strangers = self.involved & scene.linked & ~peers & ~scene.families[scene.head(cell.entity)]
        return not (strangers and scene.linked & me)

    def repeats(self, cell: Cell) -> bool:
        place = self.scene.place(cell)
        return cell.use == Use.FACT and bool(self.used & (bit(place) | self.scene.overlaps.get(place, 0)))

    def digresses(self, cell: Cell) -> bool:
        """Whether `cell` goes back to one of many entities after the text has moved on, for its leftover facts."""
        scene, entity = self.scene, cell.entity
        is_earlier = self.named & bit(entity) and not self.here & bit(entity) and entity != self.last
        return bool(is_earlier) and len(scene.members[scene.kinds[entity]]) > 2

    def is_complete(self) -> bool:
        """Whether a faithful sentence may end here."""
        return self.has_news and not (self.owed or self.idle or self.compared)

    def after(self, role: int, cell: Cell) -> Discourse:
        scene, entity, me = self.scene, cell.entity, bit(cell.entity)
        _, named, used, last, topic, here, involved, current, subjects, owed, idle, _, has_news, unplaced = self
        if cell.use == Use.FACT:
            has_news, idle = True, idle & ~me
            if role == Role.NEXT and scene.has_name[entity]:
                owed |= me
            if cell.is_relative and scene.head(entity) not in (entity, topic):
                unplaced |= bit(scene.head(entity))
        else:
            has_news = has_news or (scene.is_alone(entity) and not named & me)
            if not involved & me and len(scene.members[scene.kinds[entity]]) > 2:
                idle |= me
            named, here, owed, last = named | me, here | me, owed & ~me, entity
        if role in (*NAME_ROLES, Role.NEXT, Role.ANY):
            # Naming a player also makes his team "the team".
            for focus in (entity, scene.head(entity)):
                peers = scene.peers[scene.kinds[focus]]
                current = current & ~peers | bit(focus)
                subjects |= 0 if subjects & peers else bit(focus)
        used, compared = used | bit(scene.place(cell)), cell if role == Role.AHEAD else None
        sentence = here, involved | me, current, subjects, owed, idle, compared, has_news, unplaced & ~here
        return Discourse(scene, named, used, last, topic, *sentence)

    def statuses(self) -> bytes:
        """Eight bits about each entity, for the attention."""
        scene = self.scene
        due = self.owed if self.compared is None else bit(scene.rival(self.compared.entity))
        last, family = (0, 0) if self.last == NOBODY else (bit(self.last), scene.families[scene.head(self.last)])
        bits = (
            self.named | self.here << 1 | self.current << 2 | self.subjects << 3
            | due << 4 | self.idle << 5 | last << 6 | family << 7
        )  # fmt: skip
        return bits.to_bytes(scene.size, "little")
