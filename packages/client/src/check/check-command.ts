import { statSync } from 'node:fs';
import { readRepository, type Repository } from '@fairfeed/manifests';
import type { Command } from 'commander';
import type { Fairfeed } from '../client';
import { FairfeedError, ServiceError } from '../errors';
import { buildReport } from './build-report';
import { diskFiles, git } from './disk-files';
import { exitCodeOf, failOnOption, oneOf, type FailOn } from './fail-on';
import { keepWatch, type WatchOptions } from './keep-watch';
import type { Answer, Report } from './report';
import { requestOf, type CheckRequest } from './request';
import { toSarif } from './sarif';
import { printable, toTable } from './table';

const COULD_NOT_CHECK = 2;

interface Options extends Partial<WatchOptions> {
  format: 'table' | 'json' | 'sarif';
  failOn: FailOn;
}

function describe(error: unknown): string {
  if (!(error instanceof ServiceError)) return (error as Error).message;
  const needsToken = ['token_required', 'payment_required'].includes(error.code);
  return `${error.code}: ${error.message}${needsToken ? ' Set FAIRFEED_TOKEN. The commands trial and buy give you one.' : ''}`;
}

async function ask(
  client: () => Fairfeed,
  { files, unreadable }: Repository,
  request: CheckRequest,
): Promise<[Answer | null, failures: string[]]> {
  if (!request.packages.length && !request.models.length) {
    const isAnyListed = files.some(({ unchecked, targets }) =>
      [...unchecked, ...targets].some((each) => !('reason' in each) || each.reason !== 'local'),
    );
    return [
      null,
      isAnyListed || unreadable.length ? [] : ['No lockfile, SBOM or gateway config here lists anything to check.'],
    ];
  }
  try {
    const answer = await client().api.stackCheck({ body: request });
    return [
      answer,
      answer.stale ? ["The service's data is stale, so it may have missed something. The call was free."] : [],
    ];
  } catch (error) {
    return [null, [describe(error)]];
  }
}

function print(report: Report, folder: string, format: Options['format']): void {
  const document =
    format === 'sarif' ? toSarif(report, git(folder, 'rev-parse', '--show-prefix')?.trim() ?? '') : report;
  if (format !== 'table') console.log(JSON.stringify(document, null, 2));
  else if (report.files.length) console.log(toTable(report));
  for (const { file, message } of report.errors)
    console.error(printable(`Could not check${file ? ` ${file}` : ''}: ${message}`));
  if (report.errors.some(({ file }) => file && !file.endsWith('.toml')))
    console.error('To pass over a file, list it under `exclude` in fairfeed.toml.');
}

async function check(client: () => Fairfeed, folder: string, options: Options): Promise<number> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new FairfeedError(`"${folder}" is not a folder.`);
  const now = new Date();
  const repository = readRepository(diskFiles(folder));
  const request = requestOf(repository.files, now);
  const report = buildReport(repository, ...(await ask(client, repository, request)), now);
  print(report, folder, options.format);
  // A watch on part of the repository must not replace one on all of it.
  if (report.errors.length) return COULD_NOT_CHECK;
  if (options.watch) console.error(await keepWatch(client(), folder, request, { ...options, watch: options.watch }));
  return exitCodeOf(report, options.failOn);
}

export function addCheckCommand(program: Command, client: () => Fairfeed): void {
  program
    .command('check')
    .description("gate a repository's packages and models; exits 1 at the gate, and 2 if it could not check")
    .argument('[dir]', 'the folder', '.')
    .addOption(oneOf('--format <format>', 'what to print', ['table', 'json', 'sarif']).default('table'))
    .addOption(failOnOption().default('block'))
    .option(
      '--watch <url>',
      'keep one watch for the repository, which calls this URL; its secret is read from FAIRFEED_WATCH_SECRET',
    )
    .option('--watch-name <name>', "which watch to replace; by default, a hash of the repository's remote")
    .addOption(
      oneOf('--watch-format <format>', "the webhook's body; slack by default for Slack's own URLs", ['json', 'slack']),
    )
    // Exit code 1 is the gate's, so a mistyped flag must not give it.
    .exitOverride(({ exitCode }) => process.exit(exitCode && COULD_NOT_CHECK))
    .action(async (folder: string, options: Options) => {
      process.exitCode = await check(client, folder, options).catch((error: unknown) => {
        console.error(printable(describe(error)));
        return COULD_NOT_CHECK;
      });
    });
}
