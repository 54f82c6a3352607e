"""The structure tree, climbed from a page's marked content so that the rest is never parsed."""

from functools import cached_property, partial
from typing import Any

from untypeset.page import Element, Page, Tag
from untypeset.pdf.memo import Memo
from untypeset.pdf.navigation import tidy
from untypeset.pdf.objects import Dictionary, Ref, as_dictionary, resolve
from untypeset.pdf.tree import Leaf, flatten_tree

# Real trees are a dozen deep. A deeper one loops.
_DEEPEST = 60
_KEPT_NODES = 5000


# An element's path; its index among its siblings, after that of each ancestor; its alternative
# text; and the index of each of its kids: an element by its number, and content by its
# page's object number and its mcid.
_Ranks = dict[int | tuple[int, int], int]
_Node = tuple[tuple[Element, ...], tuple[int, ...], str, _Ranks]
_NO_RANKS: _Ranks = {}


class StructureTree:
    def __init__(self, catalog: Dictionary) -> None:
        self._root = catalog.child("StructTreeRoot")
        self._roles = Memo(partial(_standard_role, self._root.child("RoleMap")))
        self._nodes: dict[int, _Node] = {}

    @cached_property
    def _parents(self) -> dict[Any, Any]:
        return flatten_tree(self._root.child("ParentTree"), "Nums")

    def tags(self, leaf: Leaf, page: Page) -> dict[int, Tag]:
        if not self._root:
            return {}
        owners = resolve(self._parents.get(as_dictionary(leaf.node).integer("StructParents", -1)))
        if type(owners) is not list:
            return {}
        if len(self._nodes) > _KEPT_NODES:
            self._nodes.clear()
        here = _number(leaf.node)
        found = []
        for mcid in {run.mcid for run in page.runs} | {each.mcid for each in page.pictures}:
            if 0 <= mcid < len(owners) and type(owner := owners[mcid]) is Ref:
                try:
                    path, position, alt, ranks = self._node(owner, 0)
                except RecursionError:
                    return {}
                if path:
                    rank = ranks.get((here, mcid), len(ranks)) if ranks else 0
                    found.append(((*position, rank), mcid, path, alt))
        found.sort()
        return {mcid: Tag(path, order, alt) for order, (_, mcid, path, alt) in enumerate(found)}

    def _node(self, entry: Ref, climbed: int) -> _Node:
        number = entry.number
        if known := self._nodes.get(number):
            return known
        element = as_dictionary(entry)
        kids = element.value("K")
        ranks = _ranks(kids, element) if type(kids) is list and len(kids) > 1 else _NO_RANKS
        role, above = element.name("S"), element.get("P")
        node: _Node
        if not role or type(above) is not Ref:
            node = self._nodes[number] = (), (), "", ranks
            return node
        if climbed > _DEEPEST:
            raise RecursionError
        path, position, alt, siblings = self._node(above, climbed + 1)
        if len(position) > _DEEPEST:  # the same verdict, whichever ancestors are known already
            raise RecursionError
        role = self._roles[role]
        if role != "Span" or not path:  # most elements are spans, which say nothing of structure
            path = (*path, Element(role, number))
        if "Alt" in element:
            alt = tidy(element.text("Alt"))
        node = self._nodes[number] = path, (*position, siblings.get(number, 0)), alt, ranks
        return node


def _standard_role(role_map: Dictionary, role: str) -> str:
    for _ in range(_DEEPEST):
        if role_map.name(role) in ("", role):
            break
        role = role_map.name(role)
    return role


def _ranks(kids: list[Any], element: Dictionary) -> _Ranks:
    ranks: _Ranks = {}
    page = _number(element.get("Pg"))
    for index, kid in enumerate(kids):
        if type(kid) is Ref:
            ranks[kid.number] = index
        elif type(kid) is int:
            ranks[page, kid] = index
        else:
            content = as_dictionary(kid)
            ranks[_number(content.get("Pg")) or page, content.integer("MCID", -1)] = index
    return ranks


def _number(entry: object) -> int:
    return entry.number if type(entry) is Ref else 0
