import { samplesFleet } from '../harness';

const ask = async (name) =>
  (await (await samplesFleet()).get(`/api/premium/compliance/restricted-party?name=${name}`)).body;

test('a party is found under its other name, with its list', async () => {
  expect(await ask('sfo lenses, inc.')).toMatchObject({
    matches: [{ name: 'Sample Forbidden Optics Co., Ltd.', list: 'Sample Entity List (invented)', score: 1 }],
    billing: { credits_charged: 1 },
  });
});

test('no match is free and is no clearance, and a name that cannot match is refused', async () => {
  expect(await ask('Honest Bakery')).toMatchObject({
    empty_reason: expect.stringContaining('not a clearance'),
    billing: { credits_charged: 0 },
  });
  expect((await ask('名字')).error).toBe('invalid_request');
});
