"""Rewrites the recogniser for the browser: large matrices in 8 bits, and lines of any height.

ONNX Runtime's own quantiser makes convolutions that need sample data or run slowly in WebAssembly.
A pointwise convolution is a matrix product, though, and that has a fast kernel that needs neither.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array

CONTRIB = "com.microsoft"
# Smaller matrices take little time, and feel rounding more.
LEAST_SIDE = 96
# Unsigned weights give the same sums on every processor; signed ones can overflow on x86.
ZERO = 128
# From this version of ONNX on, ReduceMean is written another way. PP-OCR's models are older.
AXES_AS_INPUT = 18


def quantise(source: Path, target: Path) -> None:
    _fold_constants(source, target)
    model = onnx.load(target)
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    nodes = []
    for node in graph.node:
        matrix = _matrix(node, weights)
        if matrix is None or min(matrix.shape) < LEAST_SIDE:
            nodes.append(node)
            continue
        scales = np.abs(matrix).max(axis=0).clip(min=1e-9) / (ZERO - 1)
        parts = {
            "weights": (np.rint(matrix / scales) + ZERO).astype(np.uint8),
            "scales": scales,
            "zeros": np.full(len(scales), ZERO, np.uint8),
        }
        tensors = [from_array(part, f"{node.output[0]}.{name}") for name, part in parts.items()]
        graph.initializer.extend(tensors)
        nodes += _product(node, [tensor.name for tensor in tensors])
    used = {name for node in nodes for name in node.input}
    for name in weights.keys() - used:
        graph.initializer.remove(weights[name])
    del graph.node[:]
    graph.node.extend(nodes)
    if all(opset.domain != CONTRIB for opset in model.opset_import):
        model.opset_import.append(make_opsetid(CONTRIB, 1))
    onnx.save(model, target)


def free_height(path: Path, name: str) -> None:
    """Let the recogniser take lower lines too, and give its input's height that name to say so.

    It was trained on several heights. Only its last pooling, over all three rows, assumes one.
    """
    model = onnx.load(path)
    graph = model.graph
    version = next(opset.version for opset in model.opset_import if not opset.domain)
    for index, node in enumerate(graph.node):
        sizes = {a.name: list(a.ints) for a in node.attribute}
        pools = node.op_type == "AveragePool" and version < AXES_AS_INPUT
        if pools and sizes["kernel_shape"] == sizes.get("strides") == [3, 2]:
            row = f"{node.input[0]}.row"
            mean = make_node("AveragePool", [row], node.output, kernel_shape=[1, 2], strides=[1, 2])
            graph.node.insert(index, make_node("ReduceMean", node.input, [row], axes=[2]))
            graph.node[index + 1].CopyFrom(mean)
            graph.input[0].type.tensor_type.shape.dim[2].dim_param = name
            del graph.value_info[:]
            onnx.save(model, path)
            return


def _fold_constants(source: Path, target: Path) -> None:
    """Let ONNX Runtime merge biases into their convolutions, and make every weight a constant."""
    settings = onnxruntime.SessionOptions()
    settings.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    settings.optimized_model_filepath = str(target)
    onnxruntime.InferenceSession(source, settings, ["CPUExecutionProvider"])


def _matrix(node: onnx.NodeProto, weights: dict[str, onnx.TensorProto]) -> Any:
    """The constant matrix that a node multiplies by, if that is all it does."""
    if node.op_type not in ("Conv", "MatMul") or node.input[1] not in weights:
        return None
    values = to_array(weights[node.input[1]])
    if node.op_type == "MatMul":
        return values if values.ndim == 2 else None
    plain = not any(
        (a.name == "group" and a.i > 1)
        or (a.name == "strides" and max(a.ints) > 1)
        or (a.name == "pads" and any(a.ints))
        for a in node.attribute
    )
    return values[:, :, 0, 0].T if plain and values.shape[2:] == (1, 1) else None


def _product(node: onnx.NodeProto, matrix: list[str]) -> list[onnx.NodeProto]:
    (source, _, *bias), (result,) = node.input, node.output

    def multiply(source: str, result: str) -> onnx.NodeProto:
        inputs = [source, *matrix, *bias]
        return make_node("DynamicQuantizeMatMul", inputs, [result], domain=CONTRIB)

    if node.op_type == "MatMul":
        return [multiply(source, result)]
    # Channels go last and back again. The runtime cancels such pairs between products.
    return [
        make_node("Transpose", [source], [f"{result}.in"], perm=[0, 2, 3, 1]),
        multiply(f"{result}.in", f"{result}.out"),
        make_node("Transpose", [f"{result}.out"], [result], perm=[0, 3, 1, 2]),
    ]
