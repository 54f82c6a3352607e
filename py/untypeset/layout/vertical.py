"""Vertical Chinese and Japanese that a producer has set one horizontal character at a time."""

from collections import Counter
from dataclasses import replace

from untypeset.page import Run
from untypeset.scripts import is_unspaced

SHORTEST_STACK = 6  # characters; narrow table cells hold shorter stacks on horizontal pages
SAMPLE = 20  # runs; enough to tell that a page is not vertical
# In ems. Punctuation is set off to the upper right of its square.
SIDEWAYS = 0.8
STEP = (0.15, 1.9)


def gather_stacks(runs: list[Run]) -> list[Run]:
    """Each stack of characters as one vertical run, if that is how most of the page is set."""
    sample = range(1, len(runs), len(runs) // SAMPLE + 1)
    below = [i for i in sample if len(runs[i].text) == 1 and _is_below(runs[i - 1], runs[i])]
    if len(runs) < SHORTEST_STACK or 4 * len(below) < len(sample):
        return runs
    stacks = [[runs[0]]]
    for run in runs[1:]:
        if _is_below(stacks[-1][-1], run):
            stacks[-1].append(run)
        else:
            stacks.append([run])
    stacked = sum(len(run.text) for s in stacks if len(s) >= SHORTEST_STACK for run in s)
    if 2 * stacked < sum(len(run.text) for run in runs):
        return runs
    return [_as_vertical(s) if len(s) > 1 or _can_stack(s[0]) else s[0] for s in stacks]


def _can_stack(run: Run) -> bool:
    return run.vertical or (len(run.text) == 1 and not run.angle and not run.text.isascii())


def _is_below(above: Run, run: Run) -> bool:
    em = max(above.style.size, run.style.size)
    step = run.top - above.bottom + above.style.size
    return (
        abs(run.x0 + run.x1 - above.x0 - above.x1) < 2 * SIDEWAYS * em
        and STEP[0] * em < step < STEP[1] * em
        and _can_stack(above)
        and _can_stack(run)
        and bool(is_unspaced(above.text) or is_unspaced(run.text))
    )


def _as_vertical(stack: list[Run]) -> Run:
    letters = [run for run in stack if run.text[0].isalpha()] or stack
    style = Counter(run.style for run in letters).most_common(1)[0][0]
    main = next(run for run in letters if run.style == style)
    return replace(
        main,
        text="".join([run.text for run in stack]),
        top=stack[0].top,
        bottom=stack[-1].bottom,
        baseline=(main.x0 + main.x1) / 2,
        vertical=True,
    )
