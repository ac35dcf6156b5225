"""Prices records with LiteLLM and genai-prices. Reads [{provider, model, usage}], and prints a cost or null for each.

Each library is told the provider, and reads the usage with its own converter for that provider.
"""

import copy
import json
import os
import sys
from collections.abc import Callable
from typing import Any

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"

import genai_prices
import litellm
from litellm.llms.anthropic.chat.transformation import AnthropicConfig
from litellm.llms.bedrock.chat.converse_transformation import AmazonConverseConfig
from litellm.llms.vertex_ai.gemini.vertex_and_google_ai_studio_gemini import VertexGeminiConfig
from litellm.llms.xai.chat.transformation import XAIChatConfig
from litellm.responses.utils import ResponseAPILoggingUtils

litellm.suppress_debug_info = True

Usage = dict[str, Any]
GENAI_PROVIDERS = {"bedrock": "aws", "gemini": "google", "xai": "x-ai"}
GENAI_DEFAULT_FLAVOUR = {"anthropic", "bedrock", "gemini", "groq", "mistral"}


def litellm_usage(provider: str, usage: Usage) -> Any:
    if provider == "anthropic":
        return AnthropicConfig().calculate_usage(usage, None)
    if provider == "bedrock":
        return AmazonConverseConfig().transform_usage(usage)
    if provider == "gemini":
        return VertexGeminiConfig._calculate_usage({"usageMetadata": usage})
    if "input_tokens" in usage:
        return ResponseAPILoggingUtils._transform_response_api_usage_to_chat_usage(usage)
    converted = litellm.Usage(**usage)
    if provider == "xai":
        XAIChatConfig.fold_reasoning_tokens_into_completion(converted)
    return converted


def by_litellm(provider: str, model: str, usage: Usage) -> float:
    model = model.removeprefix("models/")
    response = litellm.ModelResponse(model=model, usage=litellm_usage(provider, usage))
    return litellm.completion_cost(response, model=f"{provider}/{model}", custom_llm_provider=provider)


def by_genai_prices(provider: str, model: str, usage: Usage) -> float:
    flavour = "default" if provider in GENAI_DEFAULT_FLAVOUR else "responses" if "input_tokens" in usage else "chat"
    model = model.removeprefix("models/")
    response = {"model": model, "modelVersion": model, "usage": usage, "usageMetadata": usage}
    provider_id = GENAI_PROVIDERS.get(provider, provider)
    extracted = genai_prices.extract_usage(response, provider_id=provider_id, api_flavor=flavour)
    return float(genai_prices.calc_price(extracted.usage, model, provider_id=provider_id).total_price)


def attempt(price: Callable[[str, str, Usage], float], record: dict[str, Any]) -> float | None:
    """A library that does not know a model raises, or answers 0."""
    try:
        cost = price(record["provider"], record["model"], copy.deepcopy(record["usage"]))
    except Exception as error:
        print(f"{price.__name__}: {record['model']}: {str(error)[:80]!r}", file=sys.stderr)
        return None
    return cost if cost or record["model"].endswith(":free") else None


records = json.load(sys.stdin)
costs = {
    "litellm": [attempt(by_litellm, record) for record in records],
    "genai-prices": [attempt(by_genai_prices, record) for record in records],
}
print(json.dumps(costs))
