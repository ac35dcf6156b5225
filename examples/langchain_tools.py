"""Fairfeed's tools in LangChain, through its own MCP adapter: pip install langchain-mcp-adapters"""

import asyncio
import os

from langchain_mcp_adapters.client import MultiServerMCPClient


async def main() -> None:
    server = {
        "transport": "streamable_http",
        "url": f"{os.environ['FAIRFEED_URL']}/mcp?detail=brief",
        "headers": {"Authorization": f"Bearer {os.environ['FAIRFEED_TOKEN']}"},
    }
    tools = await MultiServerMCPClient({"fairfeed": server}).get_tools()

    # Give `tools` to an agent. This calls one as the agent would.
    check = next(tool for tool in tools if tool.name == "stack_check")
    for block in await check.ainvoke({"models": ["gpt-4o"]}):
        print(block["text"])


asyncio.run(main())
