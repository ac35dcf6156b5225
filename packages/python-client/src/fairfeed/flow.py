"""The client's logic is written once, as generators that yield what they need done. Each client then does it."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import httpx

T = TypeVar("T")


@dataclass(frozen=True)
class Send:
    """Answered with the `httpx.Response`."""

    method: str
    url: httpx.URL
    headers: dict[str, str]
    content: bytes


@dataclass(frozen=True)
class Sleep:
    seconds: float


@dataclass(frozen=True)
class Alone:
    """Runs a flow while no other such flow runs, and is answered with its result."""

    flow: "Flow[Any]"


Flow: TypeAlias = Generator[Send | Sleep | Alone, Any, T]
