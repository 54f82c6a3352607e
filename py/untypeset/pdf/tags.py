"""The structure tree, climbed from a page's marked content so that the rest is never parsed."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from untypeset.page import Element, Page, Tag
from untypeset.pdf.navigation import tidy
from untypeset.pdf.objects import Dictionary, Fetch, Ref, as_dictionary, resolve
from untypeset.pdf.tree import flatten_tree

# Real trees are a dozen deep. A deeper one loops.
_DEEPEST = 60
_KEPT_NODES = 5000


class _Node(NamedTuple):
    path: tuple[Element, ...]
    position: tuple[int, ...]  # its index among its siblings, after that of each ancestor
    alt: str
    ranks: dict[int, int]  # the index of each kid: an element by its number, content by ~mcid


class StructureTree:
    def __init__(self, catalog: Dictionary) -> None:
        self._root = catalog.child("StructTreeRoot")
        self._roles = self._root.child("RoleMap")
        self._node = lru_cache(_KEPT_NODES)(self._read_node)
        self._depth = 0

    @cached_property
    def _parents(self) -> dict[Any, Any]:
        return flatten_tree(self._root.child("ParentTree"), "Nums")

    def tags(self, attributes: Dictionary, page: Page) -> dict[int, Tag]:
        if not self._root:
            return {}
        owners = resolve(self._parents.get(attributes.integer("StructParents", -1)))
        if type(owners) is not list:
            return {}
        found = []
        for mcid in {run.mcid for run in page.runs} | {each.mcid for each in page.pictures}:
            if 0 <= mcid < len(owners) and type(owner := owners[mcid]) is Ref:
                try:
                    node = self._node(owner.fetch, owner.number)
                except RecursionError:
                    self._depth = 0
                    return {}
                if node.path:
                    found.append(
                        ((*node.position, node.ranks.get(~mcid, len(node.ranks))), mcid, node)
                    )
        return {
            mcid: Tag(node.path, order, node.alt)
            for order, (_, mcid, node) in enumerate(sorted(found))
        }

    def _read_node(self, fetch: Fetch, number: int) -> _Node:
        element = as_dictionary(fetch(number))
        kids = element.several("K")
        ranks = _ranks(kids) if len(kids) > 1 else {}
        role, above = element.name("S"), element.get("P")
        if not role or type(above) is not Ref:
            return _Node((), (), "", ranks)
        self._depth += 1
        if self._depth > _DEEPEST:
            raise RecursionError
        parent = self._node(fetch, above.number)
        self._depth -= 1
        return _Node(
            (*parent.path, Element(self._standard_role(role), number)),
            (*parent.position, parent.ranks.get(number, 0)),
            tidy(element.text("Alt")) if "Alt" in element else parent.alt,
            ranks,
        )

    def _standard_role(self, role: str) -> str:
        for _ in range(_DEEPEST):
            if role not in self._roles or self._roles.name(role) in ("", role):
                break
            role = self._roles.name(role)
        return role


def _ranks(kids: list[Any]) -> dict[int, int]:
    ranks = {}
    for index, kid in enumerate(kids):
        if type(kid) is Ref:
            ranks[kid.number] = index
        else:
            ranks[~kid if type(kid) is int else ~as_dictionary(kid).integer("MCID", -1)] = index
    return ranks
