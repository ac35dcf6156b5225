import { ApiError, invalidRequest, type InputOf, type ResponseOf } from '@fairfeed/contracts';
import { readPin, packageVerdict } from '@fairfeed/contracts/security';
import { readVersion, type Version } from '@fairfeed/manifests/versions';
import { billableIf, defineHandler } from '../../../answering';
import { isOnKev, type Exploitation } from '../../../knowledge/advisories/exploitation';
import { fixesAbove, lowestClearFix } from '../../../knowledge/advisories/fixes';
import { flawStatus, type Flaw } from '../../../knowledge/advisories/flaw';
import { loadSecurityFacts, UNREAD_SUMMARY, type PackageFacts } from '../../../knowledge/advisories/package-facts';

import { measureRisk } from '../../../knowledge/advisories/risk';

type Verdict = ResponseOf<typeof packageVerdict>['verdict'];
type Reason = ResponseOf<typeof packageVerdict>['reasons'][number] & { verdict: Verdict };

const VERDICTS: Verdict[] = ['BLOCK', 'REVIEW', 'GO'];

function reasonFor(flaw: Flaw, version: Version | null, exploitation: Exploitation): Reason | null {
  const status = flawStatus(flaw, version);
  const reason = (verdict: Verdict, signal: string, detail: string): Reason => ({
    verdict,
    signal,
    severity: flaw.severity,
    detail,
    ids: flaw.ids,
    fixed_versions: fixesAbove(flaw, version),
  });
  const what = `${flaw.cveIds[0] ?? flaw.ids[0]} (${flaw.ranges.join('; ') || 'versions not stated'})`;

  if (flaw.malware) {
    if (status === 'affected') return reason('BLOCK', 'malware', `Reported as malware: ${what}.`);
    return status === 'unverified'
      ? reason('REVIEW', 'malware_in_some_releases', `Some releases were malware: ${what}.`)
      : reason('GO', 'malware_in_other_releases', `Other releases were malware: ${what}.`);
  }
  if (version ? status === 'not_affected' : flaw.fixedVersions.length > 0) return null;
  const onKev = isOnKev(flaw, exploitation);
  const serious = onKev || (flaw.severity !== 'low' && flaw.severity !== 'medium');
  const signal = onKev
    ? 'exploited_advisory'
    : !version
      ? 'unfixed_advisory'
      : status === 'affected'
        ? 'advisory'
        : 'unverified_advisory';
  return reason(serious ? 'REVIEW' : 'GO', signal, `${what}: ${flaw.summary ?? 'no summary'}`);
}

/** The verdict on one package, with its reasons, the gravest first. */
export function decidePackage(
  facts: PackageFacts,
  version: Version | null,
  exploitation: Exploitation,
): { verdict: Verdict; reasons: Reason[] } {
  const reasons = [
    ...facts.flaws.flatMap((flaw) => reasonFor(flaw, version, exploitation) ?? []),
    ...facts.kevWithoutRange.map((entry): Reason => {
      const detail = `${entry.cveID} is on KEV since ${entry.dateAdded}, and no advisory gives its versions.`;
      return {
        verdict: 'REVIEW',
        signal: 'kev_without_range',
        severity: 'unknown',
        detail,
        ids: [entry.cveID],
        fixed_versions: [],
      };
    }),
  ].sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  return { verdict: reasons[0]?.verdict ?? 'GO', reasons };
}

function recommend(verdict: Verdict, facts: PackageFacts, version: Version | null): string {
  if (verdict === 'BLOCK')
    return 'Do not install it. If it has been installed, treat that machine and its credentials as compromised.';
  const clear = lowestClearFix(facts, version);
  if (verdict === 'GO')
    return version
      ? 'No serious advisory covers this version.'
      : `Every serious advisory has a fix. Pin a version${clear ? `, ${clear} or later,` : ''} and ask again to be sure.`;
  const kev = facts.kevWithoutRange.length
    ? " Check the vendor's notices for the KEV entries, whose versions are not known here."
    : '';
  if (clear) return `No advisory covers ${clear}; move to it or later.${kev}`;
  if (!version)
    return `No named fix clears every advisory, but some versions may be clear. Pin one and ask again.${kev}`;
  return `No named fix clears every advisory. Read them before installing.${kev}`;
}

/** `package` may be pasted from an install command, with its extras and version. */
function subjectOf(input: InputOf<typeof packageVerdict>): { name: string; typed: string | undefined } {
  if (!/.[@=[]/.test(input.package)) return { name: input.package, typed: input.version };
  const { name, version } = readPin(input.package, 'package');
  if (version && input.version && version !== input.version) {
    throw invalidRequest({ parameter: 'version', message: `This differs from the ${version} in package. Give one.` });
  }
  return { name, typed: version ?? input.version };
}

export const packageVerdictHandler = defineHandler(packageVerdict, {
  async load(input, store) {
    const subject = subjectOf(input);
    const refs = [{ ecosystem: input.ecosystem, name: subject.name }];
    return { ...subject, security: await loadSecurityFacts(store, refs) };
  },
  decide({ ecosystem }, { name, typed, security }, now) {
    const version = typed ? readVersion(ecosystem, typed) : null;
    if (typed && !version) {
      throw invalidRequest({
        parameter: 'version',
        message: `"${typed}" is not one ${ecosystem} version. Give an exact one, such as 1.2.0, or leave it out.`,
      });
    }
    const facts = security.of({ ecosystem, name });
    if (!facts.covered) {
      const hint = facts.isBeyondSample
        ? 'The advisories here are invented samples.'
        : 'Check the name and the ecosystem.';
      throw new ApiError(
        'out_of_coverage',
        `No advisory names ${name} on ${ecosystem}${facts.isBeyondSample ? ' in these samples' : ' and it is not tracked'}, so it is not known to be safe.`,
        { verdict: 'out_of_coverage', hint },
      );
    }
    const { verdict, reasons } = decidePackage(facts, version, security.exploitation);
    const { risk_score, risk_band } = measureRisk(facts, security.exploitation, now);
    const body = {
      verdict_kind: 'package_safety' as const,
      package: facts.name,
      ecosystem,
      version: typed ?? null,
      verdict,
      risk_score,
      risk_band,
      reasons,
      coverage_sources: ['osv', 'cisa-kev', ...(facts.member ? ['ai-package-cohort'] : [])],
      recommendation: recommend(verdict, facts, version),
    };
    const unread = facts.flaws.find(({ summary }) => summary === UNREAD_SUMMARY);
    return billableIf(verdict === 'BLOCK' || !unread, body, {
      whyEmpty: `${unread?.ids[0]} names this package but could not be read, so its safety is unknown.`,
    });
  },
});
