"""Has LiteLLM fetch a cost map from the loopback URL that is given, and prints what it then charges for one call."""

import json
import os
import sys

url, model = sys.argv[1:]
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"

import litellm
from litellm.litellm_core_utils.get_model_cost_map import get_model_cost_map, get_model_cost_map_source_info

del os.environ["LITELLM_LOCAL_MODEL_COST_MAP"]
litellm.model_cost = get_model_cost_map(url)

usage = litellm.Usage(prompt_tokens=10_000, completion_tokens=1000, prompt_tokens_details={"cached_tokens": 4000})
cost = litellm.completion_cost(litellm.ModelResponse(model=model, usage=usage), model=model)
print(json.dumps({"source": get_model_cost_map_source_info()["source"], "cost": cost}))
