"""Signs that TeX's default fonts lack: _ is drawn as a rule, and © as a letter in a ring."""

from bisect import bisect_left

from untypeset.geometry import Box
from untypeset.page import Page, Rule, Run

_RINGED = {"c": "©", "R": "®", "r": "®"}
# In points: the rule is 0.4 thick at any size of type, and rests on the baseline.
_THICKNESS, _OFF_BASELINE = (0.3, 0.5), 0.25
# In points, then in ems: it is 0.3 em long, of a font whose em may be wider than its size.
_LONGEST, _LENGTH = 8.0, (0.28, 0.38)
# In ems: it has a kern of 0.06 before it.
_GAP = 0.12
# A page with more such rules has dashed lines.
_MOST_RULES = 500


def restore_signs(page: Page) -> None:
    _restore_ringed(page.runs)
    _restore_underscores(page)


def _restore_ringed(runs: list[Run]) -> None:
    for index in reversed([index for index, run in enumerate(runs) if run.text == "◯"]):
        ring, letter = runs[index], runs[index - 1]
        if letter.text in _RINGED and Box(ring.x0, ring.top, ring.x1, ring.bottom).holds(letter):
            letter.text, letter.x0, letter.x1 = _RINGED[letter.text], ring.x0, ring.x1
            del runs[index]


def _restore_underscores(page: Page) -> None:
    """Turn short rules on the baseline into characters of the words that they touch."""
    short = [
        rule
        for rule in page.rules
        if rule.x1 - rule.x0 < _LONGEST and _THICKNESS[0] < rule.bottom - rule.top < _THICKNESS[1]
    ]
    if not 0 < len(short) <= _MOST_RULES:
        return
    level = sorted([run for run in page.runs if not run.angle], key=lambda run: run.baseline)
    baselines = [run.baseline for run in level]
    taken = set()
    # Forwards for "end__", and backwards for "__init".
    for rule in [*short, *reversed(short)]:
        first, last = (bisect_left(baselines, rule.bottom + d * _OFF_BASELINE) for d in (-1, 1))
        if rule not in taken and any(_attach(rule, run) for run in level[first:last]):
            taken.add(rule)
    page.rules = [rule for rule in page.rules if rule not in taken]


def _attach(rule: Rule, run: Run) -> bool:
    size = run.style.size
    if not _LENGTH[0] < (rule.x1 - rule.x0) / size < _LENGTH[1] or rule.color != run.style.color:
        return False
    if 0 <= rule.x0 - run.x1 < _GAP * size:
        run.text, run.x1 = run.text + "_", rule.x1
    elif abs(run.x0 - rule.x1) < _GAP * size:
        run.text, run.x0 = "_" + run.text, rule.x0
    else:
        return False
    return True
