import type { StackFinding } from '@fairfeed/contracts/history';
import { readPin, type MatchedFlaw } from '@fairfeed/contracts/security';
import type { SecurityFacts } from '../../../knowledge/advisories/package-facts';
import { blocks, gatePackage } from '../../../knowledge/advisories/package-gate';
import { finding, type Assessment } from './assessment';

function describe(flaw: MatchedFlaw, id: string): string {
  const covers = flaw.version_status === 'affected' ? 'covers this version' : 'could not be compared with this version';
  return `${id} (${flaw.malware ? 'malware' : `severity ${flaw.severity_label}`}) ${covers}${flaw.on_kev ? ', and is on KEV' : ''}.`;
}

export function assessPackage(typed: string, security: SecurityFacts): Assessment {
  const gate = gatePackage(readPin(typed), security);
  const subject = gate.version ? `${gate.package}@${gate.version}` : gate.package;
  if (gate.verdict !== 'PASS' && !gate.matched_cves.length)
    return { unknown: { kind: 'package', subject, reason: gate.reason } };

  const findings = gate.matched_cves.map((flaw): StackFinding => {
    const id = flaw.cve_id ?? (flaw.ids[0] as string);
    const fix = flaw.fixed_versions[0] && (gate.upgrade_to ?? flaw.fixed_versions[0]);
    const why =
      fix === gate.upgrade_to
        ? 'The lowest named fix that no advisory with a known range covers.'
        : 'It fixes this flaw, though others remain.';
    return finding(flaw.on_kev ? `${id}:kev` : id, {
      kind: 'flaw',
      subject,
      effect: blocks(flaw) ? 'block' : 'hold',
      detail: describe(flaw, id),
      replacement: fix ? { kind: 'version', name: `${gate.package}@${fix}`, why } : null,
    });
  });
  return { findings };
}
