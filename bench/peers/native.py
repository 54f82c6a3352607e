"""Converts files with a native peer, in its own environment: native.py PEER FILE…"""

import sys
from importlib import import_module

peer, *files = sys.argv[1:]
module = import_module(peer)
convert = module.to_markdown if peer == "pymupdf4llm" else module.MarkItDown().convert
for file in files:
    try:
        convert(file)
    except Exception as error:
        print(f"{peer} fails on {file}: {type(error).__name__}", file=sys.stderr)
