"""Turn the figures of the pages into blocks."""

from untypeset.structure.flow import Context, Flow


def finish_figures(flow: Flow, context: Context) -> Flow:
    return flow
