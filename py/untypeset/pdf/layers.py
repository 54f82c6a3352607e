"""Optional content: which layers a viewer leaves switched off."""

from collections.abc import Iterator

from untypeset.pdf.objects import Dictionary, Ref, as_dictionary, resolve

# A real visibility expression has a few. One that has more refers to itself.
_MOST_TERMS = 100


class Layers:
    def __init__(self, catalog: Dictionary) -> None:
        settings = catalog.child("OCProperties").child("D")
        self._base_off = settings.name("BaseState") == "OFF"
        self._on, self._off = (
            {group.number for group in settings.several(key) if type(group) is Ref}
            for key in ("ON", "OFF")
        )

    def hides(self, entry: object) -> bool:
        """Whether content is hidden that belongs to this group or membership dictionary."""
        membership = as_dictionary(entry)
        if membership.name("Type") != "OCMD":
            return self._is_off(entry)
        if expression := membership.several("VE"):
            return not self._shows(expression, iter(range(_MOST_TERMS)))
        off = [self._is_off(group) for group in membership.several("OCGs") if resolve(group)]
        hidden = {"AllOn": any(off), "AnyOff": not any(off), "AllOff": not all(off)}
        return bool(off) and hidden.get(membership.name("P"), all(off))

    def _shows(self, term: object, allowance: Iterator[int]) -> bool:
        """The value of a visibility expression: a group, or And, Or or Not with its operands."""
        items = resolve(term)
        if type(items) is not list or not items:
            return not self._is_off(term)
        operands = zip(items[1:], allowance, strict=False)
        values = [self._shows(operand, allowance) for operand, _ in operands]
        return {"And": all(values), "Not": not any(values)}.get(str(items[0]), any(values))

    def _is_off(self, group: object) -> bool:
        if type(group) is not Ref:
            return False
        return (
            group.number in self._off
            or (self._base_off and group.number not in self._on)
            or as_dictionary(group).child("Usage").child("View").name("ViewState") == "OFF"
        )
