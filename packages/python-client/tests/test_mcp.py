import asyncio

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from fairfeed import verify_answer


@pytest.mark.parametrize(("mode", "revision"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_the_stock_mcp_client_gets_a_brief_and_its_signed_answer(stack, client, mode, revision):
    async def ask():
        async with httpx2.AsyncClient(headers={"authorization": f"Bearer {stack.token}"}) as http:
            transport = streamable_http_client(f"{stack.base_url}/mcp?detail=brief", http_client=http)
            async with Client(transport, mode=mode) as mcp:
                assert "stack_check" in [tool.name for tool in (await mcp.list_tools()).tools]
                result = await mcp.call_tool("stack_check", {"models": ["gpt-4o"]})
                signed = await mcp.read_resource(result.meta["fairfeed/answer"])
                return mcp.protocol_version, result.content[0].text, signed.contents[0].text

    spoken, brief, signed = asyncio.run(ask())

    assert spoken == revision
    assert brief.startswith("gate: GO\n")
    assert verify_answer(signed, client.receipt_keys()["keys"])["receipt"]["id"] in brief
