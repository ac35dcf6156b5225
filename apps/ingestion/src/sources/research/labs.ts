import type { Lab } from '@fairfeed/contracts/research';
import { oneLine, shorten } from '../../knowledge/extraction';

/** In order of preference, for choosing the institution among a department, a faculty and a city. */
const KINDS: readonly (readonly [Lab['type'], RegExp])[] = [
  ['academia', /universi|polytechni|institute of technology|\b(MIT|ETH|EPFL|KAIST)\b/i],
  [
    'industry',
    /\b(google|deepmind|microsoft|meta|openai|anthropic|nvidia|amazon|apple|ibm|alibaba|tencent|bytedance|huawei|samsung)\b/i,
  ],
  ['government', /national lab|ministry|\b(NASA|CNRS|Inria|NIST)\b/i],
  ['academia', /\b(college|academy of sciences)\b/i],
  ['industry', /\S.*\b(inc|ltd|llc|gmbh|corp|corporation)\b/i],
];

function labIn(affiliation: string): Lab {
  const parts = affiliation.split(/,\s*/);
  for (const [type, pattern] of KINDS) {
    const name = parts.find((part) => pattern.test(part));
    if (name) return { name, type };
  }
  return { name: affiliation, type: 'unknown' };
}

/** The distinct institutions in authors' free-text affiliations. */
export function labsIn(affiliations: readonly string[]): Lab[] {
  const labs = affiliations
    .flatMap((text) => text.split(';'))
    .map((text) => shorten(oneLine(text), 200))
    .filter(Boolean)
    .map(labIn);
  return [...new Map(labs.map((lab) => [lab.name, lab])).values()];
}
