model_list:
  - model_name: chat
    litellm_params:
      model: anthropic/claude-3-5-sonnet-20241022
