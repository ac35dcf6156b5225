import { parseModelName } from '@fairfeed/model-identity';
import { catalogOf, listing, notice, TODAY } from '../testing/facts';
import { standingOf } from './standing';

const catalog = catalogOf(
  [
    listing('anthropic', 'claude-9', 1),
    listing('bedrock', 'eu.anthropic.claude-9-v1:0', 1),
    listing('bedrock', 'eu.anthropic.claude-10-v1:0', 1),
    listing('azure', 'azure/claude-9', 1),
  ],
  [
    notice('bedrock', 'anthropic.claude-9-v1:0', '2026-06-25', { replacements: ['claude-10'] }),
    notice('azure', 'claude-9', '2026-06-01'),
  ],
);

test.each([
  ['claude-9', 'live'],
  ['azure/claude-9', 'shut_down'],
  ['groq/claude-9', 'not_at_host'],
  ['claude-99', 'unknown'],
])('%s is %s', (id, state) => {
  expect(standingOf({ id }, catalog, TODAY).state).toBe(state);
});

test('a successor is spelled as the model was, in its region', () => {
  expect(standingOf({ id: 'bedrock/converse/eu.anthropic.claude-9-v1:0' }, catalog, TODAY)).toMatchObject({
    state: 'retiring',
    daysLeft: 10,
    replacement: 'bedrock/converse/eu.anthropic.claude-10-v1:0',
  });
});

test('a row that could not be read makes a live deployment unknown, and leaves a dead one dead', () => {
  const { lineage } = parseModelName('claude-9');
  const doubts = new Set([`anthropic ${lineage}`, `azure ${lineage}`]);

  expect(['claude-9', 'azure/claude-9'].map((id) => standingOf({ id }, catalog, TODAY, doubts).state)).toEqual([
    'unknown',
    'shut_down',
  ]);
});
