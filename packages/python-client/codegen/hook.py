"""Each build writes the typed methods and models anew, so that they cannot fall behind the API."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Generate(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        document = root / "../../docs/openapi.json"
        # A source archive has no document beside it, and holds what was generated.
        if document.exists():
            runpy.run_path(str(root / "codegen/generate.py"))["generate"](document, root / "src/fairfeed")
