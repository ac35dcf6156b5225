import { getDomain, parse } from 'tldts';
import { isOneSlipFrom } from '../../../knowledge/packages/lookalikes';

/** Names that an agent may think it is paying. Which to guard is a choice; being here vouches for nothing else. */
const OFTEN_IMITATED =
  `anthropic.com claude.ai claude.com openai.com chatgpt.com google.com microsoft.com amazon.com mistral.ai cohere.com
  deepseek.com perplexity.ai huggingface.co openrouter.ai elevenlabs.io replicate.com github.com cloudflare.com coinbase.com
  stripe.com paypal.com binance.com metamask.io uniswap.org`.split(/\s+/);

const SHORTEST_NAME = 5;

/** What a reader takes for the same letters. */
const asSeen = (label: string): string =>
  label.replaceAll('-', '').replaceAll('rn', 'm').replaceAll('vv', 'w').replaceAll('0', 'o').replace(/[1i]/g, 'l');

/** The better-known domain that a host could be taken for, if any. */
export function imitatedBy(host: string, tracked: readonly string[]): string | undefined {
  const known = [...OFTEN_IMITATED, ...tracked];
  // On a platform's own suffix, such as github.io, the tenant's label is the name.
  const options = { allowPrivateDomains: true };
  const { domain, domainWithoutSuffix: label, subdomain } = parse(host, options);
  if (!label || known.some((each) => getDomain(each, options) === domain)) return undefined;
  return known.find((each) => {
    const name = parse(each, options).domainWithoutSuffix ?? '';
    if (name.length < SHORTEST_NAME) return false;
    const isBorrowed = `-${label}-`.includes(`-${name}-`) || `.${subdomain}.`.includes(`.${each}.`);
    return (
      isBorrowed ||
      [label, ...label.split('-')].some((part) => asSeen(part) === asSeen(name)) ||
      isOneSlipFrom(name, label)
    );
  });
}
