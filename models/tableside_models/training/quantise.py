"""Turns ONNX graphs into 8-bit arithmetic. The finder then takes a picture's bytes as they are."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static

from tableside_vision.arrays import Array, Picture


class _Batches(CalibrationDataReader):
    def __init__(self, name: str, batches: Iterable[Array]) -> None:
        self._feeds = ({name: batch.astype(np.float32)} for batch in batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._feeds, None)


def _decoding_nodes(model: onnx.ModelProto) -> list[str]:
    """Each branch's last convolution and all after it. Coordinates need more than 8 bits."""
    activated = {node.input[0] for node in model.graph.node if node.op_type in ("Relu", "Sigmoid")}
    tensors: set[str] = set()
    names = []
    for node in model.graph.node:
        is_last = node.op_type == "Conv" and node.output[0] not in activated
        if is_last or node.op_type == "Shape" or tensors.intersection(node.input):
            tensors.update(node.output)
            names.append(node.name)
    return names


def _take_bytes(model: onnx.ModelProto) -> None:
    """The input becomes height x width x RGBA bytes. Three channels would be several times slower."""
    graph = model.graph
    first = next(each for each in graph.initializer if list(each.dims[1:]) == [3, 3, 3])
    padded = np.pad(numpy_helper.to_array(first), ((0, 0), (0, 1), (0, 0), (0, 0)))
    first.CopyFrom(numpy_helper.from_array(padded, first.name))
    del graph.value_info[:]
    quantise = next(node for node in graph.node if graph.input[0].name in node.input)
    quantise.CopyFrom(helper.make_node("Transpose", ["picture"], list(quantise.output), perm=[0, 3, 1, 2]))
    graph.input[0].CopyFrom(
        helper.make_tensor_value_info("picture", TensorProto.UINT8, [1, "height", "width", 4])
    )


def _quantise(source: Path, target: Path, batches: Iterable[Array], exact_nodes: list[str]) -> None:
    quantize_static(
        source,
        target,
        _Batches(onnx.load(source).graph.input[0].name, batches),
        quant_format=QuantFormat.QDQ,
        nodes_to_exclude=exact_nodes,
        per_channel=True,
        reduce_range=True,  # 7-bit weights, or sums overflow on x86 processors without VNNI
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
    )


def quantise_reader(path: Path, crops: Array) -> None:
    """Only the convolutions after the first, which are most of its work."""
    nodes = list(onnx.load(path).graph.node)
    convolutions = [number for number, node in enumerate(nodes) if node.op_type == "Conv"]
    exact = [node.name for node in nodes[: convolutions[1]] + nodes[convolutions[-1] + 2 :]]
    _quantise(path, path, np.array_split(crops.transpose(0, 3, 1, 2), 8), exact)


def quantise_finder(source: Path, target: Path, tiles: Sequence[Picture]) -> None:
    extremes = tiles[0].copy()
    extremes[0, :2] = [(0, 0, 0), (255, 255, 255)]  # so that the input's 8 bits are the picture's own
    batches = (tile.transpose(2, 0, 1)[None, ::-1] / 255 for tile in (extremes, *tiles[1:]))
    _quantise(source, target, batches, _decoding_nodes(onnx.load(source)))
    model = onnx.load(target)
    _take_bytes(model)
    onnx.save(model, target)
