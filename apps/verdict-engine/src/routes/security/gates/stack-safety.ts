import { dayOf, type ResponseOf } from '@fairfeed/contracts';
import { pypiAdvisories, stackSafety, stackSafetyPreview } from '@fairfeed/contracts/security';
import { billableIf, defineHandler, type Decision, type Store } from '../../../answering';
import { loadSecurityFactsOn, type SecurityFacts } from '../../../knowledge/advisories/package-facts';
import { countVerdicts, gateOf, gatePackage, readPin, refsOf } from '../../../knowledge/advisories/package-gate';

interface Input {
  packages: string[];
  as_of?: string;
}

interface Facts {
  security: SecurityFacts;
  moment: Date;
  settled: boolean;
  capturedAt: string | null;
}

async function load({ packages, as_of }: Input, store: Store, now: Date): Promise<Facts> {
  return {
    ...(await loadSecurityFactsOn(store, refsOf(packages.map((typed) => readPin(typed))), as_of, now)),
    capturedAt: store.about(pypiAdvisories).capturedAt,
  };
}

function decide(
  input: Input,
  { security, moment, settled, capturedAt }: Facts,
): Decision<ResponseOf<typeof stackSafety>> {
  const packages = input.packages.map((typed) => gatePackage(readPin(typed), security));
  const counts = countVerdicts(packages.map(({ verdict }) => verdict));
  return billableIf(
    counts.unknown < packages.length,
    { gate: gateOf(counts), capturedAt, as_of: input.as_of ? dayOf(moment) : null, counts, packages },
    { settled, whyEmpty: 'None of these packages is tracked or named by an advisory.' },
  );
}

export const stackSafetyHandler = defineHandler(stackSafety, { load, decide });
export const stackSafetyPreviewHandler = defineHandler(stackSafetyPreview, { load, decide });
