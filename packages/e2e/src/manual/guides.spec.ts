import { exec } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describeRecorded, recordedFleet, ROOT, samplesFleet, temporaryDir } from '../harness';
import { blocksOf } from './pages';

const GUIDES = ['README.md', ...['choose', 'cost', 'check', 'questions'].map((name) => `docs/buyers/${name}.md`)];

// The guides show real models, and the shared samples have only invented ones. A choice also changes with the date.
const SAME_ON_SAMPLES = /^(Role|Day|GATE|Not measured)|sample-/;
const SAME_ON_REAL_PRICES = /^(\d|Total|Could have)|shut down on/;

const linesOf = (text) => text.split('\n').map((line) => line.trim().replace(/ +/g, ' '));

/** Each of the client's commands, with all that any guide shows of its output. */
const shownBy = new Map<string, string[]>();
for (const block of GUIDES.flatMap((page) => [...blocksOf(page, 'console'), ...blocksOf(page, 'sh')])) {
  const [first, ...shown] = linesOf(block);
  const command = first.replace(/^\$ /, '');
  if (command.startsWith('fairfeed-client ')) shownBy.set(command, [...(shownBy.get(command) ?? []), ...shown]);
}

function run(command, { baseUrl, token }): Promise<{ status: number; lines: string[] }> {
  const cwd = temporaryDir();
  cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
  const env = { ...process.env, FAIRFEED_URL: baseUrl, FAIRFEED_TOKEN: token, NODE: process.execPath, ROOT };
  return new Promise((resolve) =>
    exec(command.replace('fairfeed-client', '"$NODE" "$ROOT/scripts/client.mjs"'), { cwd, env }, (error, stdout) =>
      resolve({ status: error?.code ?? 0, lines: linesOf(stdout) }),
    ),
  );
}

test('the guides show each of the three jobs with its output', () => {
  const jobs = [...shownBy].flatMap(([command, shown]) => (shown.some(Boolean) ? command.split(' ')[1] : []));

  expect(jobs).toEqual(['choose', 'cost', 'check']);
});

test.each([...shownBy])('%s works as its guide says', async (command, shown) => {
  const { status, lines } = await run(command, await samplesFleet());

  expect(status).toBe(shown.some((line) => line.startsWith('BLOCK')) ? 1 : 0);
  expect(lines).toEqual(expect.arrayContaining(shown.filter((line) => SAME_ON_SAMPLES.test(line))));
});

describeRecorded('on real prices and retirements', () => {
  const stable = [...shownBy].map(([command, shown]) => [
    command,
    shown.filter((line) => SAME_ON_REAL_PRICES.test(line)),
  ]);

  test.each(stable.filter(([, shown]) => shown.length))('%s prints what its guide shows', async (command, shown) => {
    expect((await run(command, await recordedFleet())).lines).toEqual(expect.arrayContaining(shown));
  });
});
