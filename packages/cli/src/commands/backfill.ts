import { setTimeout as sleep } from 'node:timers/promises';
import { addDays, day, dayOf } from '@fairfeed/contracts';
import { backfillStep, listSources, type BackfillProgress } from '@fairfeed/contracts/sources';
import type { Bus } from '@fairfeed/service-kit';
import { Presets, SingleBar } from 'cli-progress';
import { Command, InvalidArgumentError } from 'commander';
import { dataDirOption, targetUrl, withBus, type TargetOptions } from '../target';

const DEFAULT_DAYS = 90;

function pastDay(typed: string): string {
  const { data, error } = day().safeParse(typed);
  if (error) throw new InvalidArgumentError(error.issues[0]?.message ?? '');
  if (data >= dayOf(new Date())) throw new InvalidArgumentError('Give a day before today.');
  return data;
}

async function backfill(bus: Bus, id: string, since: string): Promise<BackfillProgress> {
  const format = `${id} {bar} {value}/{total} days {note}`;
  const bar = new SingleBar(
    { format, stream: process.stdout, noTTYOutput: true, notTTYSchedule: 10_000 },
    Presets.shades_classic,
  );
  bar.start(0, 0, { note: '' });
  try {
    for (;;) {
      const progress = await bus.request(backfillStep, { id, since });
      const { done, total, waitMs, problem } = progress;
      bar.setTotal(total);
      bar.update(done, {
        note: waitMs > 1000 ? `(waiting ${Math.ceil(waitMs / 60_000)} min for the host's limit)` : '',
      });
      if (problem || (done >= total && !waitMs)) return progress;
      await sleep(waitMs);
    }
  } finally {
    bar.stop();
  }
}

export const backfillCommand = new Command('backfill')
  .description("import the sources' past; stop it at any time, and it goes on from there when run again")
  .argument('[source...]', 'ids; by default all whose past can be had')
  .option('--since <date>', `the first day (default: ${DEFAULT_DAYS} days ago)`, pastDay)
  .addOption(dataDirOption())
  .action(
    (
      names: string[],
      { since = addDays(dayOf(new Date()), -DEFAULT_DAYS), ...target }: TargetOptions & { since?: string },
    ) =>
      withBus(targetUrl('NATS_URL', target), async (bus) => {
        const able = (await bus.request(listSources, {}))
          .filter(({ hasHistory, offReason }) => hasHistory && !offReason)
          .map(({ id }) => id);
        const ids = names.flatMap((name) => name.toLowerCase().split(',')).filter(Boolean);
        const unknown = ids.find((id) => !able.includes(id));
        if (unknown) throw new Error(`"${unknown}" is off, or has no past to import. These have: ${able.join(', ')}.`);
        for (const id of ids.length ? ids : able) {
          const { done, skipped, problem } = await backfill(bus, id, since);
          const lacking = skipped ? ` ${skipped} days have no readable version.` : '';
          console.log(
            problem
              ? `${id} stopped: ${problem.replace(/\p{Cc}+/gu, ' ')}`
              : `${id} has ${done - skipped} days of history since ${since}.${lacking}`,
          );
          if (problem) process.exitCode = 1;
        }
      }),
  );
