import json

from slotscribe.facts import expressions
from slotscribe.writing.written import Written, link_from_row, link_to

NEW, OLD = expressions.Cell(1, "units"), expressions.Cell(0, "units")


def test_a_plain_link_has_four_parts_and_no_operation():
    link = link_to(0, 3, NEW)
    assert (repr(link), tuple(link)) == ("Cell(start=0, end=3, entity=1, key='units')", (0, 3, 1, "units"))
    assert (link.operation, link.operands) == (None, ())


def test_links_go_to_json_and_back():
    links = [link_to(0, 3, NEW), link_to(8, 11, expressions.Change(NEW, OLD))]
    plain, computed = json.loads(json.dumps(Written("110, up 10%", links).to_row()))["cells"]
    assert plain == {"start": 0, "end": 3, "entity": 1, "key": "units", "operation": None, "operands": []}
    assert (computed["operation"], computed["entity"]) == ("change", None)
    assert computed["operands"] == [{"entity": 1, "key": "units"}, {"entity": 0, "key": "units"}]
    assert [link_from_row(plain), link_from_row(computed)] == links
