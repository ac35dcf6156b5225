import { groupBy } from '@fairfeed/contracts';
import type { z } from 'zod';
import { GatewaySettings } from '../../apps/gateway/src/settings';
import { IngestionSettings } from '../../apps/ingestion/src/settings';
import { LedgerSettings } from '../../apps/payments-ledger/src/settings';
import { SignerSettings } from '../../apps/receipts-signer/src/settings';
import { EngineSettings } from '../../apps/verdict-engine/src/settings';
import { DispatcherSettings } from '../../apps/watch-dispatcher/src/settings';

export const SCHEMAS: Record<string, z.ZodObject> = {
  gateway: GatewaySettings,
  'payments-ledger': LedgerSettings,
  ingestion: IngestionSettings,
  'verdict-engine': EngineSettings,
  'watch-dispatcher': DispatcherSettings,
  'receipts-signer': SignerSettings,
};

const INTRODUCTION = `# Settings

Each setting is an environment variable, and an empty one counts as absent. A missing or malformed one stops the service, which names it. [Sources](sources.md#keys) lists the keys of single sources. \`npm run docs:settings\` writes this page from the services' own schemas.`;

function rowOf(name: string, schema: z.ZodType): string {
  const { success, data } = schema.safeParse(undefined);
  const shown = ['string', 'number', 'boolean'].includes(typeof data) ? `\`${String(data)}\`` : '';
  return `| \`${name}\` | ${success ? shown : 'required'} | ${schema.description} |`;
}

/** A setting stands once, under all the services that mean the same by it. */
export function settingsPage(): string {
  const services = Object.keys(SCHEMAS);
  const uses = Object.entries(SCHEMAS).flatMap(([service, { shape }]) =>
    Object.entries<z.ZodType>(shape).map(([name, schema]) => ({ service, row: rowOf(name, schema) })),
  );
  const rows = [...groupBy(uses, ({ row }) => row)].map(([row, own]) => {
    const takers = own.map(({ service }) => service);
    if (takers.length === 1) return { row, section: takers.join() };
    if (takers.length === services.length) return { row, section: 'Every service' };
    return {
      row: row.replace(/ \|$/, ` For ${new Intl.ListFormat('en-GB').format(takers)}. |`),
      section: 'Several services',
    };
  });
  const sections = [...groupBy(rows, ({ section }) => section)].map(([section, own]) =>
    [`## ${section}`, '', '| Setting | Default | Meaning |', '|---|---|---|', ...own.map(({ row }) => row)].join('\n'),
  );
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}
