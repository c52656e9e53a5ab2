"""Turns the finder's ONNX graph into 8-bit arithmetic that takes a picture's bytes as they are."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static

from tableside_vision.arrays import Array, Picture


class _Tiles(CalibrationDataReader):
    def __init__(self, name: str, tiles: Sequence[Picture]) -> None:
        self._feeds = ({name: tile.transpose(2, 0, 1)[None, ::-1].astype(np.float32) / 255} for tile in tiles)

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
    """The input becomes height x width x RGB bytes, which saves a copy four times the picture's size."""
    graph = model.graph
    quantise = next(node for node in graph.node if graph.input[0].name in node.input)
    quantise.CopyFrom(helper.make_node("Transpose", ["picture"], list(quantise.output), perm=[0, 3, 1, 2]))
    graph.input[0].CopyFrom(
        helper.make_tensor_value_info("picture", TensorProto.UINT8, [1, "height", "width", 3])
    )


def quantise_finder(source: Path, target: Path, tiles: Sequence[Picture]) -> None:
    model, extremes = onnx.load(source), tiles[0].copy()
    extremes[0, :2] = [(0, 0, 0), (255, 255, 255)]  # so that the input's 8 bits are the picture's own
    quantize_static(
        source,
        target,
        _Tiles(model.graph.input[0].name, [extremes, *tiles[1:]]),
        quant_format=QuantFormat.QDQ,
        nodes_to_exclude=_decoding_nodes(model),
        per_channel=True,
        reduce_range=True,  # 7-bit weights, or sums overflow on x86 processors without VNNI
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
    )
    model = onnx.load(target)
    _take_bytes(model)
    onnx.save(model, target)
