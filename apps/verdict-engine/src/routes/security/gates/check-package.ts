import type { CheckedPackage, CheckFinding, CheckUnchecked, MatchedFlaw } from '@fairfeed/contracts/security';
import { readVersion } from '@fairfeed/manifests/versions';
import type { JudgedPin } from '../../../knowledge/advisories/judge-pins';

export interface Checked {
  findings: CheckFinding[];
  unchecked?: CheckUnchecked;
}

/** Only what is known to cover this version blocks. What may cover it holds. */
function blocks(flaw: MatchedFlaw): boolean {
  if (flaw.version_status !== 'affected') return false;
  return (
    flaw.malware ||
    flaw.exploited_in_wild === 'stated_yes' ||
    (flaw.severity_label === 'critical' && flaw.fixed_versions.length > 0)
  );
}

function describe(flaw: MatchedFlaw, summary: string | null | undefined): string {
  const what = flaw.malware
    ? 'malware'
    : `${flaw.severity_label === 'unknown' ? 'unrated' : flaw.severity_label}${flaw.exploited_in_wild === 'stated_yes' ? ', exploited' : ''}`;
  const covers = flaw.version_status === 'affected' ? 'covers this version' : 'could not be compared with this version';
  return `${flaw.cve_id ?? flaw.ids[0]} (${what}) ${covers}${summary ? `: ${summary.slice(0, 200).toWellFormed()}` : '.'}`;
}

export function checkPackage(
  { pin, facts, matched, upgradeTo }: JudgedPin<CheckedPackage>,
  looksLike: string | undefined,
): Checked {
  const about = { subject: `${facts.name}@${pin.version}`, package: pin };
  const findings = matched.map((flaw): CheckFinding => {
    const { records = [], summary } = facts.flaws.find(({ ids }) => ids[0] === flaw.ids[0]) ?? {};
    return {
      ...about,
      kind: flaw.malware ? 'malware' : 'flaw',
      effect: blocks(flaw) ? 'block' : 'hold',
      ids: flaw.ids,
      malware_ids: flaw.malware ? records.filter(({ malware }) => malware).map(({ id }) => id) : undefined,
      version_status: flaw.version_status,
      severity: flaw.severity_label,
      exploited: flaw.exploited_in_wild === 'stated_yes',
      fix: upgradeTo ?? flaw.fixed_versions[0] ?? null,
      detail: describe(flaw, summary),
      url: flaw.source_url,
    };
  });
  if (looksLike) {
    const detail = `It looks like a misspelling of ${looksLike}.`;
    findings.push({ ...about, kind: 'lookalike', effect: 'hold', ids: [], fix: looksLike, detail, url: null });
  }
  if (!/^[@\w][\w@./~!*'()-]*$/.test(pin.name))
    return { findings, unchecked: { ...about, detail: `"${pin.name}" is not a package's name.` } };
  if (facts.isBeyondSample)
    return {
      findings,
      unchecked: { ...about, detail: 'The advisories here are invented samples, which say nothing of it.' },
    };
  if (readVersion(pin.ecosystem, pin.version)) return { findings };
  return { findings, unchecked: { ...about, detail: `"${pin.version}" is not an exact version on ${pin.ecosystem}.` } };
}
