import { kevEntries, pypiAdvisories } from '@fairfeed/contracts/security';
import { WatchSpec } from '@fairfeed/contracts/watches';
import { commitSnapshot, listing } from '../testing/record-store';
import { ACCOUNT, TestDispatcher } from '../testing/test-dispatcher';
import { Registrar } from '../watches/registrar';
import { watchesOf } from '../watches/watch-store';
import { checkDueStacks } from './check-stacks';

// The engine's own verdicts are tested with the whole fleet. Here it is what the dispatcher asks that counts.
let t: TestDispatcher;
let asked: string[];
let flawed: string[];
let calls = 0;
const KEV = {
  vendorProject: 'Sample',
  product: 'Other Name',
  vulnerabilityName: '',
  shortDescription: '',
  requiredAction: '',
  dateAdded: '2026-01-01',
  dueDate: '2026-01-02',
  knownRansomwareCampaignUse: null,
  notes: null,
  cwes: [],
};

const verdicts = async ({ packages, models }) => {
  asked.push([...packages, ...models].join());
  const findings = packages
    .filter((pin) => flawed.includes(pin.split('@')[0]))
    .map((subject) => ({ id: subject, kind: 'flaw', subject, effect: 'hold', detail: '', replacement: null }));
  return { findings, unknowns: [], stale: false };
};
const registrar = () => new Registrar(t.database, t.guard, t.box, verdicts);
const register = (spec, requestId = `call ${calls++}`) =>
  registrar().register(
    { spec: WatchSpec.parse({ type: 'stack', ...spec }), callback_url: 'http://127.0.0.1/never-dialled' },
    { accountId: ACCOUNT, requestId },
    t.now,
  );

async function questions() {
  asked = [];
  while (await checkDueStacks(t.database, verdicts, t.now));
  return asked.sort();
}

function publish(names, backfill = false) {
  flawed = names;
  const blank = {
    summary: null,
    published: null,
    modified: '',
    withdrawn: null,
    malware: false,
    cvss_score: null,
    references: [],
  };
  const records = names.map((name) => ({
    ...blank,
    id: name,
    aliases: [`CVE-1990-${name}`],
    severity: 'low',
    affected: [{ ecosystem: 'PyPI', name, ranges: [], versions: [] }],
  }));
  return commitSnapshot(t.superuser, pypiAdvisories, records, { at: t.now, backfill });
}

beforeEach(async () => {
  [t, asked] = [await TestDispatcher.create(), []];
  await publish(['old']);
});
afterEach(() => t.close());

test('a change asks once about what it touches, and leaves the other findings standing', async () => {
  const first = await register({ packages: ['old@1', 'a@1'] });
  const second = await register({ packages: ['a@1', 'b@1'] });
  const untouched = await register({ packages: ['b@1'], models: ['sample-7b'] });
  expect(first.baseline).toMatchObject({ gate: 'HOLD', findings: [{ subject: 'old@1' }] });
  await questions();

  await publish(['old', 'a']);
  expect(await questions()).toEqual(['a@1']);
  await publish(['old']);
  await questions();

  expect(await t.matches(first.watch.id)).toMatchObject([
    { gate: 'HOLD', added: [{ subject: 'a@1' }], resolved: [] },
    { gate: 'HOLD', added: [], resolved: [{ subject: 'a@1' }] },
  ]);
  expect(await t.matches(second.watch.id)).toMatchObject([{ gate: 'HOLD' }, { gate: 'GO' }]);
  expect(await t.matches(untouched.watch.id)).toEqual([]);
  t.pass(3_600_001);
  expect(await questions()).toEqual(['a@1,b@1', 'b@1,sample-7b', 'old@1,a@1']);
});

test('KEV touches a package through its CVE, a price its model, and replayed history fires nothing', async () => {
  const kev = (...ids) =>
    commitSnapshot(
      t.superuser,
      kevEntries,
      ids.map((cveID) => ({ ...KEV, cveID })),
      { at: t.now },
    );
  await kev();
  await t.capturePrices([listing('sample-7b', 1, 1), listing('other-9b', 1, 1)]);
  const { watch } = await register({ packages: ['old@1', 'a@1'], models: ['openai/Sample-7B'] });
  await register({ models: ['other-9b'] });
  await questions();

  await kev('CVE-1990-old');
  expect(await questions()).toEqual(['old@1']);
  await t.capturePrices([listing('sample-7b', 2, 1), listing('other-9b', 1, 1)]);
  expect(await questions()).toEqual(['openai/Sample-7B']);
  await publish(['old', 'a'], true);
  expect(await questions()).toEqual(['a@1']);
  expect(await t.matches(watch.id)).toEqual([]);
});

test('two replicas fire one change once', async () => {
  const { watch } = await register({ packages: ['a@1'] });
  await questions();
  await publish(['a']);
  await Promise.all([questions(), questions(), questions()]);
  expect(await t.matches(watch.id)).toHaveLength(1);
});

test('a replacement that is not charged gives the last watch back', async () => {
  const spec = { repository: 'sample', packages: ['a@1'] };
  const listed = async () => (await watchesOf(t.database, ACCOUNT, 10, t.now)).map(({ id, status }) => [id, status]);
  const first = await register(spec);
  const second = await register(spec, 'failed');
  expect(await listed()).toEqual([[second.watch.id, 'active']]);

  await registrar().undo({ accountId: ACCOUNT, requestId: 'failed' });
  expect(await listed()).toEqual([[first.watch.id, 'active']]);
});
