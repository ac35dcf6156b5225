import { NoChargeReason, readDay } from '@fairfeed/contracts';
import { withConnection } from '@fairfeed/database/migrate';
import { GROUPINGS, readRevenue, type Grouping, type Revenue, type Takings } from '@fairfeed/database/revenue';
import { Command, InvalidArgumentError, Option } from 'commander';
import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import { dataDirOption, targetUrl, type TargetOptions } from '../target';

const FORMATS = ['table', 'csv', 'json'] as const;

interface Asked {
  from?: string;
  to?: string;
  by: Grouping;
}

const usd = (micro: number): number => micro / 1e6;
const usdText = (micro: number): string => usd(micro).toFixed(6);

function dayArgument(typed: string): string {
  const day = z.iso.date().safeParse(readDay(typed.trim())).data;
  if (!day) throw new InvalidArgumentError('Give a day as YYYY-MM-DD.');
  return day;
}

function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description)
    .choices(choices)
    .default(choices[0])
    .argParser((typed) => {
      const choice = choices.find((each) => each === typed.trim().toLowerCase().replace(/s$/, ''));
      if (!choice) throw new InvalidArgumentError(`Give one of: ${choices.join(', ')}.`);
      return choice;
    });
}

/** A cell is empty where its figure has no meaning for the row. */
function gridOf({ rows, total }: Revenue, by: Grouping, reasons: readonly string[]): string[][] {
  const cells = (key: string, takings: Takings, grouping?: Grouping): string[] => [
    key,
    grouping === 'route' ? '' : usdText(takings.received),
    usdText(takings.earned),
    String(takings.chargedCalls),
    String(takings.creditsSpent),
    ...reasons.map((reason) => (grouping === 'account' ? '' : String(takings.freeAnswers[reason] ?? 0))),
  ];
  return [
    [by, 'received_usd', 'earned_usd', 'charged_calls', 'credits_spent', ...reasons.map((reason) => `free_${reason}`)],
    ...rows.map((row) => cells(row.key, row, by)),
    cells('total', total),
  ];
}

function asTable(revenue: Revenue, { by }: Asked): string {
  const { liability, now, total, reconciles } = revenue;
  const grid = gridOf(revenue, by, Object.keys(total.freeAnswers).sort());
  const widths = grid.reduce<number[]>((most, row) => row.map((cell, at) => Math.max(cell.length, most[at] ?? 0)), []);
  return [
    ...grid.map((row) => row.map((cell, at) => cell[at ? 'padStart' : 'padEnd'](widths[at] ?? 0)).join('  ')),
    '',
    `Liability for unspent credits: ${usdText(liability.opening)} USDC at the start, ${usdText(liability.closing)} at the end.`,
    `All time: ${usdText(now.received)} USDC received, ${usdText(now.earned)} earned, and ${usdText(now.received - now.earned)} owed as ${now.unspentCredits} credits.`,
    reconciles ? 'The charges and the balances agree.' : 'The charges and the balances do not agree.',
  ].join('\n');
}

function asCsv(revenue: Revenue, { by }: Asked): string {
  const grid = gridOf(revenue, by, NoChargeReason.options);
  const lastCell = (row: number): string =>
    row === 0 ? 'closing_liability_usd' : row === grid.length - 1 ? usdText(revenue.liability.closing) : '';
  const rows = grid.map((cells, row) => [...cells, lastCell(row)]);
  return stringify(rows, { escape_formulas: true, eof: false });
}

function asJson({ rows, total, liability, now, reconciles }: Revenue, { by, from, to }: Asked): string {
  const figures = (takings: Takings, grouping?: Grouping): object => ({
    received_usd: grouping === 'route' ? null : usd(takings.received),
    earned_usd: usd(takings.earned),
    charged_calls: takings.chargedCalls,
    credits_spent: takings.creditsSpent,
    free_answers: grouping === 'account' ? null : takings.freeAnswers,
  });
  const report = {
    from: from ?? null,
    to: to ?? null,
    rows: rows.map((row) => ({ [by]: row.key, ...figures(row, by) })),
    total: figures(total),
    opening_liability_usd: usd(liability.opening),
    closing_liability_usd: usd(liability.closing),
    all_time: {
      received_usd: usd(now.received),
      earned_usd: usd(now.earned),
      liability_usd: usd(now.received - now.earned),
      unspent_credits: now.unspentCredits,
    },
    reconciles,
  };
  return JSON.stringify(report, null, 2);
}

export const revenueCommand = new Command('revenue')
  .description('report what was received, earned and still owed; exits 1 if charges and balances disagree')
  .option('--from <day>', 'the first UTC day', dayArgument)
  .option('--to <day>', 'the last UTC day', dayArgument)
  .addOption(choiceOption('--by <grouping>', 'what each row is about', GROUPINGS))
  .addOption(choiceOption('--format <format>', 'how to print it', FORMATS))
  .addOption(dataDirOption())
  .action(async (options: TargetOptions & Asked & { format: (typeof FORMATS)[number] }) => {
    if (options.from && options.to && options.from > options.to) throw new Error('--from is after --to.');
    const revenue = await withConnection(targetUrl('DATABASE_URL', options), (client) => readRevenue(client, options));
    console.log({ table: asTable, csv: asCsv, json: asJson }[options.format](revenue, options));
    if (revenue.reconciles) return;
    console.error('fairfeed: The charges and the balances do not agree. Run "fairfeed audit".');
    process.exitCode = 1;
  });
