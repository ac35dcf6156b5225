import { groupBy } from '@fairfeed/contracts';
import {
  ECOSYSTEMS,
  normalisePackageName,
  packageKey,
  type CohortPackage,
  type Ecosystem,
} from '@fairfeed/contracts/packages';
import { ADVISORIES, idTag, type AdvisoryRecord, type KevEntry } from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import { bodies, unique } from '../../answering';
import { inSlices } from '../../answering/in-slices';
import { cohortView, type Cohort } from '../packages/cohort';
import { loadExploitation, loadKev, slug, type Exploitation, type Kev } from './exploitation';
import { byPackage, flawsOf, type Flaw } from './flaw';

export interface PackageRef {
  ecosystem: Ecosystem;
  name: string;
}

export interface PackageFacts extends PackageRef {
  member: CohortPackage | undefined;
  flaws: Flaw[];
  /** KEV entries for a product of this name, which no advisory gives a range for. */
  kevWithoutRange: KevEntry[];
  /** Silence from the feeds is no evidence of safety for a package that none of them names. */
  covered: boolean;
  /** The advisories are only a sample, which says nothing of this package. */
  isBeyondSample?: true;
}

/** No package can have this name. An export with an advisory for it is a sample, whose silence means nothing. */
const ALL_OTHERS = '(all others)';

export interface SecurityFacts {
  of(ref: PackageRef): PackageFacts;
  exploitation: Exploitation;
}

export function packageFactsOf(
  { ecosystem, name }: PackageRef,
  records: readonly AdvisoryRecord[],
  cohort: Cohort,
  kev: Kev,
): PackageFacts {
  const flaws = flawsOf(ecosystem, name, records);
  const member = cohort.find(ecosystem, name);
  const ranged = new Set(flaws.flatMap(({ cveIds }) => cveIds));
  const named = kev.byProduct.get(slug(name)) ?? [];
  // KEV has products called "Core" and "Server", so a shared name needs a second reason to be the same thing.
  const isThisProduct =
    member !== undefined ||
    named.some(({ cveID }) => ranged.has(cveID)) ||
    (flaws.length > 0 && named.some(({ vendorProject }) => slug(vendorProject) === slug(name)));
  const kevWithoutRange = isThisProduct ? named.filter(({ cveID }) => !ranged.has(cveID)) : [];
  return { ecosystem, name, member, flaws, kevWithoutRange, covered: member !== undefined || flaws.length > 0 };
}

/** The advisories of one ecosystem that have any of these tags, by the package that they name. */
export async function findByPackage(
  store: Store,
  ecosystem: Ecosystem,
  tags: readonly string[],
): Promise<Map<string, AdvisoryRecord[]>> {
  return byPackage(tags.length ? bodies(await store.find(ADVISORIES[ecosystem], { tags })) : []);
}

export const UNREAD_SUMMARY = 'A new advisory names this package, but could not be read.';

/** It gives no versions, so no version is clear of it. */
function unreadAdvisory(id: string, ref: PackageRef): AdvisoryRecord {
  const unknown = { aliases: [], published: null, modified: '', withdrawn: null, cvss_score: null, references: [] };
  const affected = [{ ...ref, ranges: [], versions: [] }];
  return { ...unknown, id, summary: UNREAD_SUMMARY, malware: id.startsWith('MAL-'), severity: 'unknown', affected };
}

/** A KEV entry is only a product's name. Where an advisory gives its CVE a range, for whichever package, that decides. */
async function leaveToAdvisories(store: Store, facts: readonly PackageFacts[]): Promise<void> {
  const doubted = facts.filter(({ kevWithoutRange }) => kevWithoutRange.length);
  const cveIds = unique(doubted.flatMap(({ kevWithoutRange }) => kevWithoutRange.map(({ cveID }) => cveID)));
  const flaws = await loadFlawsOfCves(store.aside, cveIds);
  const ranged = new Set(flaws.flatMap((flaw) => (flaw.ranges.length ? flaw.cveIds : [])));
  for (const each of doubted) each.kevWithoutRange = each.kevWithoutRange.filter(({ cveID }) => !ranged.has(cveID));
}

/** One package's facts are kept, since many ask about its versions. A list's are seldom asked for twice, and may be large. */
export function loadSecurityFacts(store: Store, refs: readonly PackageRef[]): Promise<SecurityFacts> {
  const [only] = refs;
  if (!only || refs.length > 1) return readSecurityFacts(store, refs);
  return store.kept(`security ${packageKey(only.ecosystem, only.name)}`, (own) => readSecurityFacts(own, refs));
}

/** One indexed query per ecosystem, however many packages are asked about. */
async function readSecurityFacts(store: Store, refs: readonly PackageRef[]): Promise<SecurityFacts> {
  const [cohort, kev] = await Promise.all([store.view(cohortView), loadKev(store)]);
  const facts = new Map<string, PackageFacts>();
  for (const ecosystem of ECOSYSTEMS) {
    const names = unique(
      refs.filter((ref) => ref.ecosystem === ecosystem).map(({ name }) => normalisePackageName(ecosystem, name)),
    );
    const records = await findByPackage(
      store,
      ecosystem,
      [...names, ...(names.length ? [ALL_OTHERS] : [])].map((name) => packageKey(ecosystem, name)),
    );
    const unreadable = names.length ? await store.unreadable(ADVISORIES[ecosystem]) : [];
    const doubts = groupBy(
      unreadable.flatMap(({ key, subjects }) => subjects.map((subject) => ({ id: key, subject }))),
      ({ subject }) => subject,
    );
    await inSlices(names, (name) => {
      const key = packageKey(ecosystem, name);
      const unread = (doubts.get(key) ?? []).map(({ id }) => unreadAdvisory(id, { ecosystem, name }));
      const known = packageFactsOf({ ecosystem, name }, [...(records.get(name) ?? []), ...unread], cohort, kev);
      const isBeyondSample = records.has(ALL_OTHERS) && !known.flaws.length;
      facts.set(key, isBeyondSample ? { ...known, covered: false, isBeyondSample } : known);
    });
  }
  await leaveToAdvisories(store, [...facts.values()]);
  return {
    of: ({ ecosystem, name }) => facts.get(packageKey(ecosystem, name)) as PackageFacts,
    exploitation: await loadExploitation(
      store,
      [...facts.values()].flatMap(({ flaws }) => flaws),
    ),
  };
}

async function flawsByTag(store: Store, tagsIn: (ecosystem: Ecosystem) => readonly string[]): Promise<Flaw[]> {
  const found = await Promise.all(
    ECOSYSTEMS.map(async (ecosystem) =>
      [...(await findByPackage(store, ecosystem, tagsIn(ecosystem)))].flatMap(([name, records]) =>
        flawsOf(ecosystem, name, records),
      ),
    ),
  );
  return found.flat();
}

/** A flaw for each package that these CVEs affect. */
export function loadFlawsOfCves(store: Store, cveIds: readonly string[]): Promise<Flaw[]> {
  return flawsByTag(store, () => cveIds.map(idTag));
}

export async function loadCohortFlaws(store: Store): Promise<{ cohort: Cohort; flaws: Flaw[] }> {
  const cohort = await store.view(cohortView);
  const flaws = await flawsByTag(store, (ecosystem) => cohort.keys.filter((key) => key.startsWith(ecosystem)));
  return { cohort, flaws: flaws.filter((flaw) => cohort.find(flaw.ecosystem, flaw.package)) };
}
