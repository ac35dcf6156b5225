import { chooseModel, type Recommended } from '@fairfeed/contracts/choosing';
import { Command } from 'commander';
import type { Fairfeed } from '../client';
import { FairfeedError } from '../errors';
import type { RouteResult } from '../routes';

type Answer = RouteResult<'chooseModel'>;

const SWITCHES = ['open_weights', 'allow_preview', 'batch'];
const LISTS = ['needs', 'hosts', 'exclude_hosts'];
const PARAMETERS = Object.entries(chooseModel.query.shape);

const camelCase = (name: string): string => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

function rowOf(role: string, { deployment, monthly_usd, quality, provisional }: Recommended): string[] {
  return [role, deployment.id, monthly_usd.toFixed(2), `${quality.toFixed(2)}${provisional ? ' (provisional)' : ''}`];
}

function summaryOf({ fallbacks, why, versus_current, not_measured }: Answer, chosen: Recommended): string {
  const rows = [
    ['Role', 'Deployment', 'USD a month', 'Quality'],
    rowOf('choice', chosen),
    ...fallbacks.map((each) => rowOf('fallback', each)),
  ];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const table = rows.map((row) =>
    row
      .map((cell, column) => cell[column === 2 ? 'padStart' : 'padEnd'](widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
  const reasons = new Set([why, versus_current?.why ?? why]);
  return [...table, '', ...reasons, '', 'Not measured:', ...not_measured.map((note) => `- ${note}`)].join('\n');
}

/** Each of the route's parameters is an option of the same name. */
export function chooseCommand(client: () => Fairfeed): Command {
  const command = new Command('choose').description(
    'choose the deployment to run a workload on; with --format, print its gateway config',
  );
  for (const [name, { description = '' }] of PARAMETERS) {
    const flags = `--${name.replaceAll('_', '-')}`;
    if (SWITCHES.includes(name)) command.option(flags, description);
    else command.option(`${flags} <${LISTS.includes(name) ? 'values...' : 'value'}>`, description);
  }
  return command
    .option('--json', 'print the whole signed answer')
    .option('--allow-stale', 'print a config even if its sources are out of date')
    .action(async (options: Record<string, string | string[] | true | undefined>) => {
      const given = PARAMETERS.flatMap(([name]) =>
        options[camelCase(name)] === undefined ? [] : [[name, String(options[camelCase(name)])] as const],
      );
      const answer = await client().api.chooseModel(Object.fromEntries(given));
      if (options.json) console.log(JSON.stringify(answer, null, 2));
      if (!answer.choice) throw new FairfeedError(`${answer.why} Nothing was charged.`);
      if (options.json) return;
      // A config alone does not say that it is stale.
      if (answer.stale && answer.config && !options.allowStale)
        throw new FairfeedError('The answer is stale, and was free. Pass --allow-stale to print its config.');
      const summary = `${summaryOf(answer, answer.choice)}${answer.stale ? '\n\nThis answer is stale, and was free.' : ''}`;
      // The config is alone on standard output, so that it can be sent to a file.
      (answer.config ? console.error : console.log)(summary);
      if (answer.config) process.stdout.write(answer.config);
    });
}
