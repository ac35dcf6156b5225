"""A LiteLLM callback that has Fairfeed price each call's usage: pip install litellm fairfeed"""

import asyncio
import json
import os
from datetime import UTC, datetime
from typing import Any

import litellm
from fairfeed import AsyncFairfeed
from litellm.integrations.custom_logger import CustomLogger


class FairfeedCosts(CustomLogger):
    """Notes each call, and prices them together, since one request costs the same for any number of lines.

    Only the model's name, the time and the counts of tokens are sent. No prompt or reply is.
    """

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []

    def log_success_event(self, kwargs: dict[str, Any], response_obj: Any, start_time: datetime, end_time: Any) -> None:
        usage = getattr(response_obj, "usage", None)
        if usage is None or kwargs.get("cache_hit"):
            return
        line = {
            "model": kwargs["model"],
            "host": kwargs["custom_llm_provider"],
            "at": start_time.astimezone(UTC).isoformat(),
            "usage": usage.model_dump(exclude_none=True),
        }
        self.lines.append(json.dumps(line))

    async def async_log_success_event(self, kwargs: Any, response_obj: Any, start_time: Any, end_time: Any) -> None:
        self.log_success_event(kwargs, response_obj, start_time, end_time)

    async def price(self, fairfeed: AsyncFairfeed) -> Any:
        batch = self.lines[:]
        answer = await fairfeed.usage_cost(body="\n".join(batch), lines=True)
        del self.lines[: len(batch)]
        return answer


async def main() -> None:
    costs = FairfeedCosts()
    litellm.callbacks = [costs]
    # `mock_response` stands in for the provider, so this needs no key.
    await litellm.acompletion(model="openai/gpt-4o", messages=[{"role": "user", "content": "Hi"}], mock_response="Hi")
    async with asyncio.timeout(60):
        while not costs.lines:  # LiteLLM calls back after it has returned.
            await asyncio.sleep(0.05)

    async with AsyncFairfeed(os.environ["FAIRFEED_URL"], os.environ["FAIRFEED_TOKEN"]) as fairfeed:
        answer = await costs.price(fairfeed)
    for line in answer["lines"]:
        print(f"{line['deployment']['id']}: {line['cost_usd']} USD")
    for line in answer["unpriced"]:
        print(f"not priced: {line['reason']}")


if __name__ == "__main__":
    asyncio.run(main())
