import type { Findings } from '@fairfeed/contracts';
import { readPin, stackSafety, stackSafetyPreview } from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import { billableIf, defineHandler, type Decision } from '../../../answering';
import { loadSecurityFacts, type SecurityFacts } from '../../../knowledge/advisories/package-facts';
import { countVerdicts, gateOf, gatePackage, refsOf } from '../../../knowledge/advisories/package-gate';

function load({ packages }: { packages: string[] }, store: Store): Promise<SecurityFacts> {
  return loadSecurityFacts(store, refsOf(packages.map((typed) => readPin(typed))));
}

function decide(input: { packages: string[] }, security: SecurityFacts): Decision<Findings<typeof stackSafety>> {
  const packages = input.packages.map((typed) => gatePackage(readPin(typed), security));
  const counts = countVerdicts(packages.map(({ verdict }) => verdict));
  const whyEmpty = 'None of these packages is tracked or named by an advisory.';
  return billableIf(counts.unknown < packages.length, { gate: gateOf(counts), counts, packages }, { whyEmpty });
}

export const stackSafetyHandler = defineHandler(stackSafety, { load, decide });
export const stackSafetyPreviewHandler = defineHandler(stackSafetyPreview, { load, decide });
