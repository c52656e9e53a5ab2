"""Opens the networks with ONNX Runtime."""

from pathlib import Path

import onnxruntime

from tableside_vision.arrays import Array

THREADS = 2  # leaves a Pi's other two cores to the camera and the screen


class Network:
    def __init__(self, path: Path, reuse_memory: bool = False) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = THREADS
        # Idle threads spin by default, which costs ten times an occasional small call.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Inputs come in many sizes, and the runtime would keep memory for each.
        options.enable_cpu_mem_arena = reuse_memory
        options.enable_mem_pattern = reuse_memory
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name

    def __call__(self, batch: Array) -> list[Array]:
        return list(self._session.run(None, {self._input: batch}))
