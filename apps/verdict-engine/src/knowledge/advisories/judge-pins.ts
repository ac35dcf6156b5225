import { invalidRequest } from '@fairfeed/contracts';
import type { CheckedPackage, MatchedFlaw } from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import { readVersion } from '@fairfeed/manifests/versions';
import { inSlices } from '../../answering/in-slices';
import { lowestClearFix } from './fixes';
import { loadSecurityFacts, type PackageFacts } from './package-facts';
import { applyingFlaws } from './package-gate';

// Thousands of versions of one much-flawed package would otherwise cost far more than their size.
const MAX_COMPARISONS = 200_000;
const MAX_FINDINGS = 20_000;

export interface JudgedPin<Pin extends CheckedPackage> {
  pin: Pin;
  facts: PackageFacts;
  matched: MatchedFlaw[];
  /** The lowest named fix that no known advisory covers. */
  upgradeTo: string | null;
}

function tooMany(what: string): Error {
  return invalidRequest({ parameter: 'body', message: `These packages ${what}. Check them in several parts.` });
}

/** The flaws of each of a lockfile's packages, worked out in slices so that other calls are answered meanwhile. */
export async function judgePins<Pin extends CheckedPackage>(
  store: Store,
  pins: readonly Pin[],
): Promise<JudgedPin<Pin>[]> {
  const security = await loadSecurityFacts(store, pins);
  const judged: JudgedPin<Pin>[] = [];
  let [comparisons, findings] = [0, 0];
  await inSlices(pins, (pin) => {
    const facts = security.of(pin);
    if ((comparisons += facts.flaws.length) > MAX_COMPARISONS)
      throw tooMany(`need over ${MAX_COMPARISONS} comparisons with advisories`);
    const matched = applyingFlaws(facts, pin.version, security.exploitation);
    if ((findings += matched.length) > MAX_FINDINGS) throw tooMany(`have over ${MAX_FINDINGS} findings`);
    const isFixable = matched.some(({ fixed_versions }) => fixed_versions.length);
    judged.push({
      pin,
      facts,
      matched,
      upgradeTo: isFixable ? lowestClearFix(facts, readVersion(pin.ecosystem, pin.version)) : null,
    });
  });
  return judged;
}
