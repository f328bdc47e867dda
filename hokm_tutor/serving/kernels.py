"""The kernels behind the pages: always this Python, and one kept ready for the next page.

Each open page has its own, which ends when the page closes, or after a minute with no page connected.
"""

import asyncio
from datetime import UTC, datetime
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath

# Starting the next spare at once would compete for the processor with the page that is opening.
_REFILL_SECONDS = 2.0
_WARM_UP = "--IPKernelApp.exec_lines=__import__('hokm_tutor.serving.warm_up')"


class ThisPython(KernelSpecManager):
    """Ignores installed kernels: a `python3` among them may be another Python, without the tutor."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--log-level=ERROR"]  # its warnings are for people who run servers for others
        return spec


class ReadyKernels(AsyncMappingKernelManager):
    """Keeps a spare kernel that has done its imports. It has run no notebook, so it can show no stale progress."""

    _spare: asyncio.Task[str] | None = None
    _refill: asyncio.TimerHandle | None = None
    _closed = False

    def prepare_spare(self) -> None:
        if self._spare is None and not self._closed:
            self._spare = asyncio.create_task(self._start(_WARM_UP))

    async def start_kernel(self, **_request: Any) -> str:  # type: ignore[override]
        spare, self._spare = self._spare, None
        if self._refill:
            self._refill.cancel()
        self._refill = asyncio.get_running_loop().call_later(_REFILL_SECONDS, self.prepare_spare)
        if spare and (kernel_id := await spare) in self:
            self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]
            return kernel_id
        return await self._start()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if not (self._spare and self._spare.done() and self._spare.result() == kernel_id):
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        """End every kernel. They hold nothing unsaved: progress is written as it is made."""
        self._closed = True
        if self._spare:
            await asyncio.wait([self._spare])
        await self.shutdown_all(now=True)

    async def _start(self, *arguments: str) -> str:
        options = ["--HistoryManager.enabled=False", *arguments]
        return await super().start_kernel(kernel_name=NATIVE_KERNEL_NAME, path=ApiPath(""), extra_arguments=options)
