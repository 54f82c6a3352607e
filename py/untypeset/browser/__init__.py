"""The calls that the site's workers make. web/src/engine/types.ts has the shapes of the answers."""

import gc
import json
from importlib import import_module
from typing import Any


def prepare() -> None:
    """Import what every conversion needs. Pages make many objects and no cycles."""
    gc.set_threshold(1_000_000)
    import_module(f"{__name__}.pages")
    gc.freeze()


def call(name: str, *arguments: Any) -> str | bytes:
    """Call `module.function`. Bytes cross as they are, either way, and other values as JSON."""
    module, function = name.split(".")
    values = [json.loads(each) if isinstance(each, str) else each.to_bytes() for each in arguments]
    answer = getattr(import_module(f"{__name__}.{module}"), function)(*values)
    return answer if isinstance(answer, bytes) else json.dumps(answer)
