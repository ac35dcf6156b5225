import type { Gate, GateCounts, MatchedFlaw, PackageGate, Pin } from '@fairfeed/contracts/security';
import { readVersion } from '@fairfeed/manifests/versions';
import { exploitedInWild, isOnKev, type Exploitation } from './exploitation';
import { flawStatus } from './flaw';
import type { PackageFacts, PackageRef, SecurityFacts } from './package-facts';
import { worstStatus } from './ranges';
import { fixesAbove, lowestClearFix } from './fixes';

export function refsOf(pins: readonly Pin[]): PackageRef[] {
  return pins.flatMap(({ name, ecosystems }) => ecosystems.map((ecosystem) => ({ ecosystem, name })));
}

/** The flaws that cover a version or cannot be compared with it. */
export function applyingFlaws(
  facts: PackageFacts,
  typedVersion: string | null,
  exploitation: Exploitation,
): MatchedFlaw[] {
  const { ecosystem } = facts;
  const version =
    typedVersion && (facts.flaws.length || facts.kevWithoutRange.length) ? readVersion(ecosystem, typedVersion) : null;
  const advised = facts.flaws.flatMap((flaw): MatchedFlaw[] => {
    const status = flawStatus(flaw, version);
    if (status === 'not_affected') return [];
    return [
      {
        cve_id: flaw.cveIds[0] ?? null,
        ids: flaw.ids,
        ecosystem,
        version_status: status,
        malware: flaw.malware,
        on_kev: isOnKev(flaw, exploitation),
        exploited_in_wild: exploitedInWild(flaw, exploitation),
        severity_label: flaw.severity,
        affected_version_ranges: flaw.ranges,
        fixed_versions: fixesAbove(flaw, version),
        source_url: flaw.url,
      },
    ];
  });
  const unranged = facts.kevWithoutRange.map(({ cveID }): MatchedFlaw => ({
    cve_id: cveID,
    ids: [cveID],
    ecosystem,
    version_status: 'unverified',
    malware: false,
    on_kev: true,
    exploited_in_wild: 'stated_yes',
    severity_label: 'unknown',
    affected_version_ranges: [],
    fixed_versions: [],
    source_url: `https://www.cve.org/CVERecord?id=${cveID}`,
  }));
  return [...advised, ...unranged].sort((a, b) => weightOf(b) - weightOf(a));
}

const isExploited = (flaw: MatchedFlaw): boolean => flaw.exploited_in_wild === 'stated_yes';
const weightOf = (flaw: MatchedFlaw): number =>
  4 * Number(blocks(flaw)) + 2 * Number(flaw.version_status === 'affected') + Number(isExploited(flaw));

/** Malware in this version, or an exploited flaw whose advisory names no fix. A flaw whose range we lack may have one. */
export function blocks(flaw: MatchedFlaw): boolean {
  if (flaw.malware) return flaw.version_status === 'affected';
  return isExploited(flaw) && !flaw.fixed_versions.length && flaw.affected_version_ranges.length > 0;
}

export function verdictOn(matched: readonly MatchedFlaw[], covered: boolean): PackageGate['verdict'] {
  if (matched.length) return matched.some(blocks) ? 'BLOCK' : 'HOLD';
  return covered ? 'PASS' : 'UNKNOWN';
}

function explain(pin: Pin, matched: readonly MatchedFlaw[], upgrade: string | null): string {
  const [worst] = matched;
  if (!worst)
    return pin.version
      ? `"${pin.version}" is not an exact version, so it cannot be checked.`
      : 'Pin a version to have it checked.';
  const id = worst.cve_id ?? worst.ids[0];
  if (blocks(worst))
    return worst.malware ? `This is malware on ${worst.ecosystem} (${id}).` : `${id} is exploited and has no fix.`;
  const affected = matched.filter((flaw) => flaw.version_status === 'affected').length;
  const fix = worst.fixed_versions[0] ? `, and is fixed in ${worst.fixed_versions[0]}` : '';
  return [
    affected > 0 &&
      `${id} covers this version${isExploited(worst) ? ', is exploited' : ''}${fix}.${affected > 1 ? ` So do ${affected - 1} more.` : ''}`,
    matched.length > affected &&
      `${matched.length - affected} of its flaws could not be compared with ${pin.version ?? 'an unpinned version'}${matched.some((flaw) => flaw.on_kev && !flaw.affected_version_ranges.length) ? ', since KEV names flaws whose ranges no advisory gives' : ''}.`,
    upgrade && `No advisory with a known range covers ${upgrade}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function gatePackage(pin: Pin, { of, exploitation }: SecurityFacts): PackageGate {
  const covered = refsOf([pin])
    .map(of)
    .filter((facts) => facts.covered);
  // 2.7.0rc0 is no npm version, so it says nothing of an npm package with the same name.
  const readable = covered.filter(({ ecosystem }) => pin.version && readVersion(ecosystem, pin.version));
  const judged = (readable.length ? readable : covered).map((facts) => ({
    facts,
    matched: applyingFlaws(facts, pin.version, exploitation),
  }));
  const matched = judged.flatMap((each) => each.matched).sort((a, b) => weightOf(b) - weightOf(a));
  const lead = judged.find(({ facts }) => facts.ecosystem === matched[0]?.ecosystem)?.facts;
  const upgrade =
    lead && matched.some((flaw) => flaw.fixed_versions.length)
      ? lowestClearFix(lead, readVersion(lead.ecosystem, pin.version ?? ''))
      : null;

  const isUnreadable = pin.version !== null && !readable.length;
  const byFlaws = verdictOn(matched, covered.length > 0);
  const verdict = byFlaws === 'PASS' && isUnreadable ? 'HOLD' : byFlaws;
  const member = judged.find(({ facts }) => facts.member)?.facts.member;
  const reasons = {
    UNKNOWN: refsOf([pin]).some((ref) => of(ref).isBeyondSample)
      ? 'The advisories here are invented samples, which say nothing of it.'
      : 'It is not tracked and no advisory names it, so it is not known to be safe.',
    PASS: 'No known advisory covers it.',
  };
  return {
    package: judged[0]?.facts.name ?? pin.name,
    version: pin.version,
    verdict,
    version_status:
      verdict === 'UNKNOWN'
        ? null
        : isUnreadable && !matched.length
          ? 'unverified'
          : worstStatus(matched.map((flaw) => flaw.version_status)),
    in_cohort: member !== undefined,
    exploited: matched.some(isExploited),
    fix_available: matched.some((flaw) => flaw.fixed_versions.length > 0),
    upgrade_to: upgrade,
    category: member?.category ?? null,
    matched_cves: matched,
    reason: verdict === 'UNKNOWN' || verdict === 'PASS' ? reasons[verdict] : explain(pin, matched, upgrade),
  };
}

export function countVerdicts(verdicts: readonly PackageGate['verdict'][]): GateCounts {
  const count = (verdict: string): number => verdicts.filter((each) => each === verdict).length;
  return { block: count('BLOCK'), hold: count('HOLD'), pass: count('PASS'), unknown: count('UNKNOWN') };
}

export function gateOf({ block, hold, unknown }: GateCounts): Gate {
  return block ? 'BLOCK' : hold || unknown ? 'HOLD' : 'GO';
}
