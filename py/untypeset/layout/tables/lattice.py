"""Edges that meet -> the cells that they enclose."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from untypeset.geometry import Box
from untypeset.layout.tables.edges import Edge, Edges
from untypeset.layout.tables.grid import Grid, Slot

# In ems.
REACH = 0.3  # rules meet though they stop this short of each other
THINNEST = 0.55  # no text fits between closer rules: they are a double rule
OVERHANG = 1.5  # rules that run on this far past the last one across them hold one more cell

COVERED = 0.7  # of a cell's side, for a rule to close it
MOST_POSITIONS = 20_000  # a finer mesh is graph paper


def find_meshes(edges: Edges, em: float) -> list[Edges]:
    """The groups of edges that hang together, largest first."""
    across, down = edges
    if not down:
        return []
    reach = REACH * em
    ys = [edge.at for edge in across]
    leader = list(range(len(across)))

    def root(index: int) -> int:
        while leader[index] != index:
            leader[index] = index = leader[leader[index]]
        return index

    anchored = []
    for edge in down:
        left, right = edge.at - reach, edge.at + reach
        span = range(bisect_left(ys, edge.start - reach), bisect_right(ys, edge.end + reach))
        if met := [i for i in span if across[i].start <= right and across[i].end >= left]:
            first = root(met[0])
            for index in met:
                if leader[index] != first:
                    leader[root(index)] = first
            anchored.append((first, edge))
    meshes: dict[int, Edges] = {}
    for index, edge in anchored:
        meshes.setdefault(root(index), Edges([], [])).down.append(edge)
    for index, edge in enumerate(across):
        if mesh := meshes.get(root(index)):
            mesh.across.append(edge)
    return sorted(meshes.values(), key=lambda mesh: -bounds(mesh).area)


def bounds(mesh: Edges) -> Box:
    across, down = mesh
    return Box(
        min(down[0].at, min([edge.start for edge in across])),
        min(across[0].at, min([edge.start for edge in down])),
        max(down[-1].at, max([edge.end for edge in across])),
        max(across[-1].at, max([edge.end for edge in down])),
    )


def make_lattice(mesh: Edges, em: float) -> Grid | None:
    """The empty grid that a mesh draws."""
    xs, walls = _borders(mesh.down, mesh.across, OVERHANG * em, em)
    ys, floors = _borders(mesh.across, mesh.down, OVERHANG * em / 2, em)
    if len(xs) < 2 or len(ys) < (2 if len(xs) > 2 else 5) or len(xs) * len(ys) > MOST_POSITIONS:
        return None
    closed_left = [_closed(wall, ys) for wall in walls]
    closed_above = [_closed(floor, xs) for floor in floors]
    return Grid(xs, ys, list(_slots(closed_left, closed_above)), ruled=True)


def _borders(
    edges: list[Edge], others: list[Edge], overhang: float, em: float
) -> tuple[list[float], list[list[Edge]]]:
    """The distinct positions of the edges, and the edges at each."""
    groups = [[edges[0]]]
    for edge in edges[1:]:
        if edge.at - groups[-1][0].at < THINNEST * em:
            groups[-1].append(edge)
        else:
            groups.append([edge])
    positions = [max(group, key=lambda e: (e.drawn, e.end - e.start)).at for group in groups]
    # Open sides count if two rules reach them: a lone long rule belongs to the page.
    second = min(1, len(others) - 1)
    start = sorted([edge.start for edge in others])[second]
    end = sorted([edge.end for edge in others])[-1 - second]
    if start < positions[0] - overhang:
        positions, groups = [start, *positions], [[], *groups]
    if end > positions[-1] + overhang:
        positions, groups = [*positions, end], [*groups, []]
    return positions, groups


def _closed(edges: list[Edge], borders: list[float]) -> list[bool]:
    """For each stretch between two borders, whether the edges cover it."""
    count = len(borders) - 1
    if len(edges) == 1 and edges[0].start < borders[0] + 1 and edges[0].end > borders[-1] - 1:
        return [True] * count
    covered = [0.0] * count
    for _, start, end, _ in edges:
        first = max(0, bisect_right(borders, start) - 1)
        for index in range(first, min(count, bisect_left(borders, end))):
            covered[index] += min(end, borders[index + 1]) - max(start, borders[index])
    return [covered[i] >= COVERED * (borders[i + 1] - borders[i]) for i in range(count)]


def _slots(closed_left: list[list[bool]], closed_above: list[list[bool]]) -> Iterator[Slot]:
    """Grow each cell rightwards, then downwards, until it meets a rule."""
    columns, rows = len(closed_left) - 1, len(closed_above) - 1
    free_from = [0] * columns
    for row in range(rows):
        for column in range(columns):
            if free_from[column] > row:
                continue
            end = column + 1
            while end < columns and not closed_left[end][row] and free_from[end] <= row:
                end += 1
            below = row + 1
            while (
                below < rows
                and not any(closed_above[below][column:end])
                and not any(closed_left[inner][below] for inner in range(column + 1, end))
            ):
                below += 1
            free_from[column:end] = [below] * (end - column)
            yield Slot(row, column, below - row, end - column)
