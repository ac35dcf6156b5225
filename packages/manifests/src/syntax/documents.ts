import { CORE_SCHEMA, FAILSAFE_SCHEMA, loadAll, YAMLException, type LoadOptions } from 'js-yaml';
// Its main entry is a UMD file that cannot be bundled.
import { parse as parseJsonc, visit } from 'jsonc-parser/lib/esm/main.js';
import { parse as parseToml, TomlError } from 'smol-toml';
import { Unreadable } from './unreadable';

export const MAX_NESTING = 100;
/** The characters and values that aliases may add to a YAML file, and the keys that merges may copy. */
const MAX_ALIAS_GROWTH = 1_000_000;
const MAX_MERGED_KEYS = 100_000;

const JSONC = { allowTrailingComma: true };

const tooDeep = (): Unreadable => new Unreadable(`It is nested over ${MAX_NESTING} deep.`);

/** With the comments and trailing commas that Bun and editors leave. */
export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const onError = (_code: number, _offset: number, _length: number, line: number): never => {
      throw new Unreadable(`Line ${line + 1} is not valid JSON.`);
    };
    // The visit stops at the first fault, where parsing would go on and guess.
    return withinStack((): unknown => {
      visit(text, { onError }, JSONC);
      return parseJsonc(text, [], JSONC);
    });
  }
}

export function withinStack<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw (error as Error).name === 'RangeError' ? tooDeep() : error;
  }
}

export function readToml(text: string): unknown {
  try {
    return parseToml(text, { maxDepth: MAX_NESTING });
  } catch (error) {
    throw error instanceof TomlError ? new Unreadable(`Line ${error.line} is not valid TOML.`) : error;
  }
}

/** An alias costs nothing to load, but as much as its target to walk. */
function refuseAliasGrowth(documents: unknown, size: number): void {
  let left = size + MAX_ALIAS_GROWTH;
  const walk = (value: unknown, depth: number): void => {
    left -= typeof value === 'string' ? value.length + 1 : 1;
    if (left < 0) throw new Unreadable(`Its aliases add over ${MAX_ALIAS_GROWTH} characters.`);
    if (typeof value !== 'object' || !value) return;
    if (depth > MAX_NESTING) throw tooDeep();
    for (const [key, inner] of Object.entries(value)) {
      if (!Array.isArray(value)) left -= key.length;
      walk(inner, depth + 1);
    }
  };
  walk(documents, 0);
}

const YAML_DIALECTS = {
  /** Every scalar is text, so that version 1.10 stays so. */
  text: { schema: FAILSAFE_SCHEMA },
  typed: { schema: CORE_SCHEMA },
  /** As PyYAML reads it: with merge keys, and the last of a repeated key wins. */
  python: { json: true },
} satisfies Record<string, LoadOptions>;

export function readYaml(text: string, dialect: keyof typeof YAML_DIALECTS): unknown[] {
  try {
    const limits = { maxDepth: MAX_NESTING, maxTotalMergeKeys: MAX_MERGED_KEYS };
    const documents = loadAll(text, undefined, { ...YAML_DIALECTS[dialect], ...limits }).filter(Boolean);
    if (text.includes('*')) refuseAliasGrowth(documents, text.length);
    return documents;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw tooDeep();
    if (error.reason.includes('maxTotalMergeKeys')) throw new Unreadable(`It merges over ${MAX_MERGED_KEYS} keys.`);
    throw new Unreadable(`Line ${(error.mark?.line ?? 0) + 1} is not valid YAML.`);
  }
}
