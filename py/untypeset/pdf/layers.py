"""Optional content: which layers a viewer leaves switched off."""

from untypeset.pdf.objects import Dictionary, Ref, as_dictionary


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
        off = [self._is_off(group) for group in membership.several("OCGs")]
        hidden = {"AllOn": any(off), "AnyOff": not any(off), "AllOff": not all(off)}
        return bool(off) and hidden.get(membership.name("P"), all(off))

    def _is_off(self, group: object) -> bool:
        if type(group) is not Ref:
            return False
        return (
            group.number in self._off
            or (self._base_off and group.number not in self._on)
            or as_dictionary(group).child("Usage").child("View").name("ViewState") == "OFF"
        )
