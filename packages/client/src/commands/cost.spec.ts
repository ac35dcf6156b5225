import { batchesOf } from './usage-batches';

const response = {
  model: 'gpt-4o',
  created: 1780000000,
  service_tier: 'flex',
  messages: [{ role: 'user', content: 'a secret prompt' }],
  choices: [{ message: { content: 'a secret answer' } }],
  usage: { prompt_tokens: 10, completion_tokens: 2 },
};

test('only the model, usage, host and time of a call are sent, and nothing of a line that is no call', () => {
  const { batches, unreadable } = batchesOf(`a secret note\n${JSON.stringify(response)}`);

  expect(batches.flatMap(({ lines }) => lines.map((line) => JSON.parse(line)))).toEqual([
    { model: 'gpt-4o', at: 1780000000, usage: { service_tier: 'flex', prompt_tokens: 10, completion_tokens: 2 } },
  ]);
  expect(batches[0].indexes).toEqual([1]);
  expect(unreadable).toEqual([{ index: 0, reason: 'It is not valid JSON.' }]);
});

test('a file over the limit of one request is split, and loses no line', () => {
  const line = JSON.stringify({ model: 'gpt-4o', usage: { ['x'.repeat(1_000_000)]: 1 } });

  expect(batchesOf(Array(12).fill(line).join('\n')).batches.map(({ indexes }) => indexes.length)).toEqual([10, 2]);
});
