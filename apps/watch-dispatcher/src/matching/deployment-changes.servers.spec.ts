import { rateCards } from '@fairfeed/contracts/models';
import { asRateListing } from '@fairfeed/model-identity';
import { commitSnapshot, listing } from '../testing/record-store';
import { TestDispatcher } from '../testing/test-dispatcher';

let t: TestDispatcher;
beforeAll(async () => (t = await TestDispatcher.create()));
afterAll(() => t.close());

async function list({ maker = 2, azure = 2, eu = 2.2 }) {
  const rows = [
    listing('gpt-4o', maker, 8),
    listing('azure/gpt-4o', azure, 8, 'azure'),
    listing('azure/eu/gpt-4o', eu, 8.8, 'azure'),
  ];
  await t.capturePrices(rows);
  await commitSnapshot(t.superuser, rateCards, rows.map(asRateListing), { at: t.now });
}
const watch = (model: string) => t.watch({ type: 'price', model, field: 'inputPrice', op: 'changes' });
const steps = async (id: string) => (await t.matches(id)).map((match: any) => [match.from, match.to]);

test('a price watch fires for its own host and region, and for no other', async () => {
  await list({});
  const [maker, azure, eu] = [await watch('gpt-4o'), await watch('azure/gpt-4o'), await watch('Azure/EU/gpt-4o')];

  await list({ maker: 1 });
  await list({ maker: 1, eu: 3 });

  expect(await steps(maker)).toEqual([[2, 1]]);
  expect(await steps(azure)).toEqual([]);
  expect(await t.matches(eu)).toMatchObject([
    { model: 'gpt-4o', from: 2.2, to: 3, deployment: { id: 'azure/eu/gpt-4o', host: 'azure', region: 'eu' } },
  ]);
});

test('a watch at a host that does not list the model is refused, and is not made on the maker', async () => {
  await list({});

  await expect(watch('groq/gpt-4o')).rejects.toMatchObject({
    code: 'model_not_found',
    message: expect.stringContaining('at groq'),
  });
});
