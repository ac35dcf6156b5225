import type { Names } from '../settings/settings';
import { isReference, referenceIn, settingsLine, unresolved, type Unresolved } from './deployment';

/** The hosts that are commonly called through another's protocol, by the end of their names. */
const HOSTS_BY_DOMAIN = Object.entries({
  'openai.com': 'openai',
  'anthropic.com': 'anthropic',
  'azure.com': 'azure',
  'cerebras.ai': 'cerebras',
  'deepinfra.com': 'deepinfra',
  'deepseek.com': 'deepseek',
  'fireworks.ai': 'fireworks',
  'generativelanguage.googleapis.com': 'google',
  'groq.com': 'groq',
  'kilo.ai': 'kilo',
  'mistral.ai': 'mistral',
  'moonshot.ai': 'moonshot',
  'opencode.ai': 'opencode',
  'openrouter.ai': 'openrouter',
  'perplexity.ai': 'perplexity',
  'poe.com': 'poe',
  'together.xyz': 'together',
  'x.ai': 'xai',
});

/** The host behind a base URL. Of the URL only its host name is ever shown, since the rest may hold a key. */
export function hostAt(baseUrl: string, model: string, line: number | null, { hosts }: Names): string | Unresolved {
  const isUrl = URL.canParse(baseUrl) && /^https?:/i.test(baseUrl);
  const name = isUrl ? new URL(baseUrl).hostname : /^os\.environ\/\w+$|^\$\{?\w+\}?$/.exec(referenceIn(baseUrl))?.[0];
  if (!name) return unresolved('host', model, line, settingsLine('models', model, 'HOST/MODEL'));
  const host = hosts.get(name) ?? HOSTS_BY_DOMAIN.find(([domain]) => `.${name}`.endsWith(`.${domain}`))?.[1];
  if (host === 'local') return unresolved('local', model, line, null);
  if (host === 'opencode' && baseUrl.includes('/zen/go')) return 'opencode-go';
  return (
    host ??
    unresolved(
      isReference(name) ? 'reference' : 'host',
      `${model} at ${name}`,
      line,
      settingsLine('hosts', name, 'HOST'),
    )
  );
}
