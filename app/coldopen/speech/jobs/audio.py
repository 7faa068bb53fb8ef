"""The system's sound devices."""

import sys
from collections.abc import Generator
from typing import Any

sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]  # optional, and slow to import
import miniaudio  # noqa: E402

__all__ = ["APP_NAME", "BACKENDS", "loudspeaker", "microphones", "miniaudio"]

# The null backend would record silence, and play to nobody, as if all were well.
BACKENDS = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
APP_NAME = "Cold Open"
_NOT_MICROPHONES = ("Monitor of ", "Discard all samples")


def loudspeaker(rate: int, milliseconds: int, supplier: Generator[bytes, int, None]) -> Any:
    """The default one, started. It sends the supplier how many samples it wants."""
    device = miniaudio.PlaybackDevice(
        nchannels=1,
        sample_rate=rate,
        buffersize_msec=milliseconds,
        backends=BACKENDS,
        app_name=APP_NAME,
    )
    device.start(supplier)
    return device


def microphones() -> dict[str, Any]:
    """Each one's id, by its name, with the system's choice first. Twins are numbered."""
    ffi, lib = miniaudio.ffi, miniaudio.lib  # its `Devices` does not say which is the default
    context, listed, count = map(ffi.new, ("ma_context*", "ma_device_info**", "ma_uint32*"))
    backends = [backend.value for backend in BACKENDS]
    if lib.ma_context_init(backends, len(backends), ffi.NULL, context):
        return {}
    try:
        if lib.ma_context_get_devices(context, ffi.NULL, ffi.NULL, listed, count):
            return {}
        found: dict[str, Any] = {}
        names: list[str] = []
        for device in (listed[0][place] for place in range(count[0])):
            names.append(name := ffi.string(device.name).decode(errors="replace"))
            if not name.startswith(_NOT_MICROPHONES):
                twins = names.count(name)
                one = {
                    f"{name} ({twins})" if twins > 1 else name: ffi.new("ma_device_id*", device.id)
                }
                found = one | found if device.isDefault else found | one
        return found
    finally:
        lib.ma_context_uninit(context)
