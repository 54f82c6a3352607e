"""Turn the tables of the pages into blocks."""

from untypeset.structure.flow import Context, Flow


def finish_tables(flow: Flow, context: Context) -> Flow:
    return flow
