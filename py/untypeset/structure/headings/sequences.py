"""Link each numbered passage to the one before it in its sequence."""

from untypeset.structure.headings.candidates import Candidate
from untypeset.structure.numbering import Reading

SIZE_DRIFT = 0.2  # authors vary the size within a sequence, but not by more than this share


def link_sequences(candidates: list[Candidate]) -> None:
    """A list inside a section may use the section's own scheme, so like looks pair first."""
    waiting: dict[Reading, list[Candidate]] = {}
    for candidate in candidates:
        if not candidate.numbers:
            continue
        readings = candidate.numbers.readings
        options = [
            (_likeness(other, candidate), other.index, reading, other)
            for reading in readings
            for other in _waiting_for(reading, waiting)
        ]
        likeness, _, reading, other = max(
            options, key=lambda option: option[:2], default=(0, 0, readings[0], None)
        )
        if other and likeness:
            assert other.number
            waiting[other.number].remove(other)
            other.next, candidate.previous = candidate, other
        else:
            reading = min(readings, key=lambda reading: reading.path)
        candidate.number = reading
        waiting.setdefault(reading, []).append(candidate)


def _waiting_for(reading: Reading, waiting: dict[Reading, list[Candidate]]) -> list[Candidate]:
    """The latest that it could follow. A section number may be lost in a table or misread."""
    found = waiting.get(reading.before(), [])
    if not found and (reading.is_dotted or reading.is_named):
        found = waiting.get(reading.before(2), [])
    return found[-4:]


def _likeness(a: Candidate, b: Candidate) -> int:
    """0 where the two cannot be of one sequence."""
    if (a.look.size, a.look.bold) == (b.look.size, b.look.bold):
        return 3 if (a.possible and not a.stops) == (b.possible and not b.stops) else 2
    assert a.number
    if a.number.is_dotted or a.number.is_named:
        return 1
    near = abs(a.look.size - b.look.size) <= SIZE_DRIFT * a.look.size
    return int(near and a.possible and b.possible and not (a.stops or b.stops))


def sequence_from(first: Candidate) -> list[Candidate]:
    members = [first]
    while members[-1].next:
        members.append(members[-1].next)
    return members
