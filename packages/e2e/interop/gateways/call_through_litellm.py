"""Starts LiteLLM's router on each config from standard input, and calls it. Every request goes to the mock at argv[1]."""
import asyncio
import json
import os
import socket
import sys
from typing import Any

import httpx
import yaml

MOCK = httpx.URL(sys.argv[1])


def refuse_other_hosts(event: str, args: tuple[Any, ...]) -> None:
    host = args[0] if event == "socket.getaddrinfo" else None
    if event == "socket.connect" and args[0].family != socket.AF_UNIX:
        host = args[1][0]
    if host not in (None, MOCK.host, MOCK.host.encode()):
        raise OSError(f"Only the mock may be reached, and not {host}.")


def redirect(transport: type, method: str) -> None:
    """LiteLLM still builds each host's own address, which the mock reads from the Host header."""
    send = getattr(transport, method)

    def to_mock(self: Any, request: httpx.Request) -> Any:
        request.url = request.url.copy_with(scheme="http", host=MOCK.host, port=MOCK.port)
        return send(self, request)

    setattr(transport, method, to_mock)


sys.addaudithook(refuse_other_hosts)
redirect(httpx.HTTPTransport, "handle_request")
redirect(httpx.AsyncHTTPTransport, "handle_async_request")
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"

import litellm  # noqa: E402  It reads the setting above as it loads.

litellm.disable_aiohttp_transport = True
litellm.suppress_debug_info = True


async def call(config: str, model: str, prompt: str) -> str:
    settings = yaml.safe_load(config)
    try:
        router = litellm.Router(model_list=settings["model_list"], **settings["router_settings"])
        answer = await router.acompletion(model=model, messages=[{"role": "user", "content": prompt}])
        return answer.choices[0].message.content
    except Exception as error:
        return f"{type(error).__name__}: {error}"[:400]


async def main() -> None:
    print(json.dumps([await call(**each) for each in json.load(sys.stdin)]))


asyncio.run(main())
