"""Saves work that Voilà would repeat for each page."""

from collections.abc import Sequence
from contextlib import suppress
from queue import Empty
from types import CodeType
from typing import Any, ClassVar

from jinja2 import Environment, FileSystemLoader, Template
from jupyter_client.asynchronous.client import AsyncKernelClient
from traitlets.config import Config
from voila.exporter import VoilaExporter


def configure(config: Config, template_paths: Sequence[str]) -> None:
    VoilaExporter.extra_loaders.tag(config=True)  # there is no other way to a page's exporter
    config.VoilaExporter.extra_loaders = [CompiledOnce(template_paths)]
    config.KernelManager.client_class = f"{__name__}.{PromptClient.__name__}"


class CompiledOnce(FileSystemLoader):
    """Each page has an environment of its own, which would compile every template again."""

    _compiled: ClassVar[dict[str, CodeType]] = {}

    def load(self, environment: Environment, name: str, globals: Any = None) -> Template:
        if name not in self._compiled:
            source, path, _ = self.get_source(environment, name)
            self._compiled[name] = environment.compile(source, name, path)
        return Template.from_code(environment, self._compiled[name], globals or {})


class PromptClient(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """A kernel whose output arrives is ready. The usual check then waits 0.2 s for silence."""
        self.kernel_info()
        with suppress(Empty):
            await self.get_shell_msg(timeout=0.1)
            await self.get_iopub_msg(timeout=0.02)
            return
        await super().wait_for_ready(timeout)
