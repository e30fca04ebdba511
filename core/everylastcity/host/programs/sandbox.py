"""Hosts a plug-in in wasmtime. Fuel takes the place of a clock, so that a run can be repeated."""

from importlib.util import find_spec

from everylastcity.session.programs.plugins import ABI_VERSION, ENTRIES, confined
from everylastcity.session.programs.replies import MOST_REPLY_BYTES, Reply

#: About one for each instruction, for one call.
FUEL = 2_000_000_000

_ADDRESSES = 2**32
_LENGTH_BYTES = 4


def is_installed() -> bool:
    """Whether plug-ins can be run here."""
    return find_spec("wasmtime") is not None


class Sandbox:
    """A plug-in that `examine` has passed. Each call has an instance of its own."""

    def __init__(self, data: bytes) -> None:
        import wasmtime  # noqa: PLC0415

        config, plugin = wasmtime.Config(), confined(data)
        config.consume_fuel = True
        # A pool of compiling threads would not survive the fork of a farm's workers.
        config.parallel_compilation = False
        self._engine, self._entry = wasmtime.Engine(config), ENTRIES[plugin.role]
        self._module: wasmtime.Module | None = None
        try:
            self._module = wasmtime.Module(self._engine, plugin.module)
        except wasmtime.WasmtimeError as error:
            self.flaw: str | None = str(error).strip().rpartition("\n")[2].split(": ", 2)[-1]
        else:
            self.flaw = None

    def __call__(self, request: str) -> Reply:
        """The plug-in's reply, or what went wrong."""
        import wasmtime  # noqa: PLC0415

        if self._module is None:
            return Reply(mishap="invalid", detail=self.flaw or "")
        data = request.encode()
        with wasmtime.Store(self._engine) as store:
            store.set_fuel(FUEL)
            try:
                exports = wasmtime.Instance(store, self._module, []).exports(store)
                memory = exports["memory"]
                assert isinstance(memory, wasmtime.Memory)

                def call(name: str, *arguments: int) -> int:
                    function = exports[name]
                    assert isinstance(function, wasmtime.Func)
                    if not isinstance(result := function(store, *arguments), int):
                        raise TypeError(f"{name} should return an i32")
                    return result % _ADDRESSES

                if call("elc_abi") != ABI_VERSION:
                    return Reply(mishap="version")
                start = call("elc_alloc", len(data))
                if start + len(data) > memory.data_len(store):
                    return Reply(mishap="out_of_bounds")
                memory.write(store, data, start)
                start = call(self._entry, start, len(data)) + _LENGTH_BYTES
            except wasmtime.Trap as trap:
                spent = trap.trap_code == wasmtime.TrapCode.OUT_OF_FUEL
                return Reply(mishap="time" if spent else "trapped")
            except (wasmtime.WasmtimeError, TypeError) as error:
                return Reply(mishap="invalid", detail=str(error))
            size = int.from_bytes(memory.read(store, start - _LENGTH_BYTES, start), "little")
            if size > MOST_REPLY_BYTES or start + size > memory.data_len(store):
                return Reply(mishap="out_of_bounds")
            return Reply(memory.read(store, start, start + size).decode(errors="replace"))
