import asyncio
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

import httpx

from .errors import PendingPayment
from .flow import Alone, Flow, Send, Sleep, T
from .purse import MICRO, Purse, Wallet
from .receipts import Key
from .routes import AsyncRoutes, Routes
from .session import Session, target_of

TIMEOUT_SECONDS = 60
Answer = dict[str, Any]


class _Client:
    _session: Session
    _purse: Purse

    @property
    def token(self) -> str | None:
        return self._session.token

    @property
    def spent_usd(self) -> float:
        return self._purse.spent_micro_usdc / MICRO

    def _call(self, target: str, method: str, body: object, idempotency_key: str | None) -> Flow[Answer]:
        return self._purse.fund(lambda: self._session.send(target, method, body, idempotency_key))


class Fairfeed(_Client, Routes):
    """Has a method for each route. It is safe to share between threads."""

    def __init__(
        self,
        base_url: str,
        token: str | None = None,
        *,
        wallet: Wallet | None = None,
        keys: Sequence[Key] | None = None,
        attempts: int = 5,
        retry_seconds: float = 0.25,
        http: httpx.Client | None = None,
    ) -> None:
        self._session = Session(base_url, token, keys, attempts, retry_seconds)
        self._purse = Purse(self._session, wallet)
        self._http = http or httpx.Client(timeout=TIMEOUT_SECONDS)
        self._lock = threading.Lock()

    def request(
        self,
        path: str,
        *,
        method: str = "GET",
        params: Mapping[str, Any] | None = None,
        body: object = None,
        idempotency_key: str | None = None,
    ) -> Answer:
        """Calls any path. Text and bytes are sent as they are, and any other body as JSON."""
        return self._run(self._call(target_of(path, params), method, body, idempotency_key))

    def buy(self, usd: float) -> Answer:
        """Buys credits. While a payment is pending, it finishes that one instead."""
        return self._run_alone(self._purse.buy(usd))

    def confirm(self, payment: PendingPayment) -> Answer:
        return self._run_alone(self._purse.confirm(payment))

    def take_trial(self) -> Answer:
        return self._run_alone(self._purse.take_trial())

    def recover(self) -> Answer:
        """Gets fresh tokens for the wallet's accounts, ends the old ones, and goes on with the richest."""
        return self._run_alone(self._purse.recover())

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run_alone(self, flow: Flow[T]) -> T:
        with self._lock:
            return self._run(flow)

    def _run(self, flow: Flow[T]) -> T:
        try:
            step = next(flow)
            while True:
                try:
                    outcome = self._do(step)
                except Exception as error:
                    step = flow.throw(error)
                else:
                    step = flow.send(outcome)
        except StopIteration as done:
            result: T = done.value
            return result

    def _do(self, step: Send | Sleep | Alone) -> object:
        if isinstance(step, Send):
            return self._http.request(step.method, step.url, headers=step.headers, content=step.content)
        if isinstance(step, Alone):
            return self._run_alone(step.flow)
        time.sleep(step.seconds)
        return None


class AsyncFairfeed(_Client, AsyncRoutes):
    """The same as `Fairfeed`, for asyncio."""

    def __init__(
        self,
        base_url: str,
        token: str | None = None,
        *,
        wallet: Wallet | None = None,
        keys: Sequence[Key] | None = None,
        attempts: int = 5,
        retry_seconds: float = 0.25,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._session = Session(base_url, token, keys, attempts, retry_seconds)
        self._purse = Purse(self._session, wallet)
        self._http = http or httpx.AsyncClient(timeout=TIMEOUT_SECONDS)
        self._lock = asyncio.Lock()

    async def request(
        self,
        path: str,
        *,
        method: str = "GET",
        params: Mapping[str, Any] | None = None,
        body: object = None,
        idempotency_key: str | None = None,
    ) -> Answer:
        return await self._run(self._call(target_of(path, params), method, body, idempotency_key))

    async def buy(self, usd: float) -> Answer:
        return await self._run_alone(self._purse.buy(usd))

    async def confirm(self, payment: PendingPayment) -> Answer:
        return await self._run_alone(self._purse.confirm(payment))

    async def take_trial(self) -> Answer:
        return await self._run_alone(self._purse.take_trial())

    async def recover(self) -> Answer:
        return await self._run_alone(self._purse.recover())

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _run_alone(self, flow: Flow[T]) -> T:
        async with self._lock:
            return await self._run(flow)

    async def _run(self, flow: Flow[T]) -> T:
        try:
            step = next(flow)
            while True:
                try:
                    outcome = await self._do(step)
                except Exception as error:
                    step = flow.throw(error)
                else:
                    step = flow.send(outcome)
        except StopIteration as done:
            result: T = done.value
            return result

    async def _do(self, step: Send | Sleep | Alone) -> object:
        if isinstance(step, Send):
            return await self._http.request(step.method, step.url, headers=step.headers, content=step.content)
        if isinstance(step, Alone):
            return await self._run_alone(step.flow)
        await asyncio.sleep(step.seconds)
        return None
