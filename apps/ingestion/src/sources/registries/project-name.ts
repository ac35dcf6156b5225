const VARIANT = /^(\d+(\.\d+)?[bm]|a\d+b|instruct|chat|base|it|preview|gguf|awq|gptq|fp8|bf16|mlx|hf)$/;

/** A name without its size, format and separators, so that a model meets the repository that it came from. */
export function projectName(name: string): string {
  const [first = '', ...rest] = name.toLowerCase().split(/[\s_-]+/);
  return [first, ...rest.filter((word) => !VARIANT.test(word))].join('');
}
