import { packageAdvisories } from '@fairfeed/contracts/security';
import { billableIf, defineHandler } from '../../../answering';
import { loadSecurityFacts } from '../../../knowledge/advisories/package-facts';
import { toAdvisory } from './advisory';

export const packageAdvisoriesHandler = defineHandler(packageAdvisories, {
  load: ({ ecosystem, package: name }, store) => loadSecurityFacts(store, [{ ecosystem, name }]),
  decide({ ecosystem, limit, ...input }, { of, exploitation }) {
    const { name, flaws } = of({ ecosystem, name: input.package });
    const advisories = flaws
      .toSorted((a, b) => (b.published ?? '9').localeCompare(a.published ?? '9'))
      .slice(0, limit)
      .map((flaw) => ({ ...toAdvisory([flaw], exploitation), malware: flaw.malware }));
    return billableIf(
      flaws.length > 0,
      { package: name, ecosystem, total: flaws.length, advisories },
      { whyEmpty: 'No advisory names this package. That does not show that it exists, or that it is safe.' },
    );
  },
});
