import { dayOf, invalidRequest } from '@fairfeed/contracts';
import { modelDeprecations, modelPrices } from '@fairfeed/contracts/models';
import { packageCohort } from '@fairfeed/contracts/packages';
import {
  ADVISORIES,
  ignores,
  kevEntries,
  stackCheck,
  type CheckedModel,
  type CheckFinding,
  type CheckedPackage,
} from '@fairfeed/contracts/security';
import type { Store } from '@fairfeed/datastore';
import { billableIf, bodies, defineHandler, unique } from '../../../answering';
import { inSlices } from '../../../answering/in-slices';
import { judgePins } from '../../../knowledge/advisories/judge-pins';
import { catalogView } from '../../../knowledge/models/views';
import { loadDoubts } from '../../../knowledge/models/doubts';
import { standingOf, type Standing } from '../../../knowledge/models/standing';
import { lookalikesAmong } from '../../../knowledge/packages/lookalikes';
import { checkModel } from './check-model';
import { checkPackage, type Checked } from './check-package';

const EFFECTS = ['block', 'hold', 'info'];
const rankOf = ({ effect, kind }: CheckFinding): number => 2 * EFFECTS.indexOf(effect) + Number(kind !== 'malware');

function distinct<Item extends object>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [Object.values(item).join('\n'), item])).values()];
}

async function checkPackages(store: Store, pins: CheckedPackage[]): Promise<(Checked & { isUnnamed: boolean })[]> {
  if (!pins.length) return [];
  store.require([kevEntries, packageCohort, ...unique(pins.map(({ ecosystem }) => ADVISORIES[ecosystem]))]);
  const looksLike = lookalikesAmong(bodies(await store.find(packageCohort)));
  const checked: (Checked & { isUnnamed: boolean })[] = [];
  await inSlices(await judgePins(store, pins), (judged) => {
    const { ecosystem, name, member, flaws } = judged.facts;
    // A package with an ordinary advisory is a real one. With only a malware report, it may well be the misspelling.
    const isReal = member !== undefined || flaws.some(({ malware }) => !malware);
    const result = checkPackage(judged, isReal ? undefined : looksLike(ecosystem, name));
    checked.push({ ...result, isUnnamed: !flaws.length && !judged.matched.length && !result.unchecked });
  });
  return checked;
}

async function standings(store: Store, models: CheckedModel[], now: Date): Promise<[CheckedModel, Standing][]> {
  if (!models.length) return [];
  store.require([modelPrices, modelDeprecations]);
  const [catalog, doubts] = await Promise.all([store.view(catalogView), loadDoubts(store.aside)]);
  const found: [CheckedModel, Standing][] = [];
  await inSlices(models, (model) => {
    const standing = standingOf(model, catalog, dayOf(now), doubts);
    // A fix is pasted into a config, so it must be one that can be called there.
    const next =
      standing.replacement && standingOf({ ...model, id: standing.replacement }, catalog, dayOf(now), doubts);
    const isCallable = next && (next.state === 'live' || next.state === 'retiring');
    found.push([model, isCallable ? standing : { ...standing, replacement: null }]);
  });
  return found;
}

export const stackCheckHandler = defineHandler(stackCheck, {
  async load({ body }, store, now) {
    if (!body.packages.length && !body.models.length)
      throw invalidRequest({ parameter: 'packages', message: 'Give packages, models or both.' });
    const packages = await checkPackages(store, distinct(body.packages));
    const models = await standings(store, distinct(body.models), now);
    const checked = [...packages, ...models.map(([model, standing]) => checkModel(model, standing))];
    const ignored = new Set<object>();
    await inSlices(
      body.ignore.length
        ? checked.flatMap(({ findings, unchecked }) => [...findings, ...(unchecked ? [unchecked] : [])])
        : [],
      (each) => body.ignore.some((rule) => ignores(rule, each, now)) && ignored.add(each),
    );
    return { packages, models, checked, ignored };
  },
  decide(_input, { packages, models, checked, ignored }) {
    const all = checked.flatMap(({ findings }) => findings).sort((a, b) => rankOf(a) - rankOf(b));
    const doubts = checked.flatMap(({ unchecked }) => unchecked ?? []);
    const findings = all.filter((each) => !ignored.has(each));
    const unchecked = doubts.filter((each) => !ignored.has(each));
    const [block = 0, hold = 0] = EFFECTS.map((effect) => findings.filter((each) => each.effect === effect).length);
    const worst = block || hold ? findings[0] : unchecked[0];
    const body = {
      gate: block ? ('BLOCK' as const) : worst ? ('HOLD' as const) : ('GO' as const),
      why: worst
        ? `${worst.subject}: ${worst.detail}`
        : `Nothing known holds back any of the ${checked.length} given${ignored.size ? ', but for what is ignored' : ''}.`,
      counts: {
        ...{ packages: packages.length, models: models.length, block, hold },
        ...{ unchecked: unchecked.length, ignored: ignored.size },
        no_known_advisory: packages.filter(({ isUnnamed }) => isUnnamed).length,
      },
      findings,
      unchecked,
      ignored: all.filter((each) => ignored.has(each)),
      deployments: models.flatMap(([model, { deployment, isFollowed }]) =>
        deployment ? { ...deployment, model, retirements_followed: isFollowed } : [],
      ),
    };
    const isAnyKnown = doubts.length < checked.length || all.some(({ effect }) => effect === 'block');
    return billableIf(isAnyKnown, body, { whyEmpty: 'None of these could be checked.' });
  },
});
