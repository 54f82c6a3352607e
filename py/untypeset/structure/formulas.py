"""Turn the formulas of the pages into blocks."""

from untypeset.structure.flow import Context, Flow


def finish_formulas(flow: Flow, context: Context) -> Flow:
    return flow
