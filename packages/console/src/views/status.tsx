import type { ResponseOf } from '@fairfeed/contracts';
import type { currentStatus, weekLeaderboard } from '@fairfeed/contracts/providers';
import type { JSX } from 'preact';
import { useFree } from '../api';
import { Progress } from '../parts';
import { ago, percent } from '../words';

type Statuses = ResponseOf<typeof currentStatus> & { stale?: true };
type Uptimes = ResponseOf<typeof weekLeaderboard>;

const REFRESH_MS = 30_000;
const WORST_FIRST = ['down', 'degraded', 'operational', 'unknown'] as const;

function UptimeBar({ entry }: { entry: Uptimes['entries'][number] | undefined }): JSX.Element {
  const shares = (['operational', 'degraded', 'down', 'unknown'] as const).map((state) => ({
    state,
    polls: entry?.[`${state}_polls`] ?? 0,
  }));
  return (
    <>
      <div
        class="bar"
        role="img"
        aria-label={`Polls: ${shares.map(({ state, polls }) => `${polls} ${state}`).join(', ')}`}
      >
        {shares.map(({ state, polls }) => (
          <span key={state} class={state} style={{ flexGrow: polls }} />
        ))}
      </div>
      <div class="soft">
        {entry?.uptime_pct == null
          ? 'No uptime measured'
          : `${percent(entry.uptime_pct)} up over ${entry.polls} ${entry.polls === 1 ? 'poll' : 'polls'}`}
      </div>
    </>
  );
}

export function Status(): JSX.Element {
  const statuses = useFree<Statuses>('/api/status', REFRESH_MS);
  const uptimes = useFree<Uptimes>('/api/status/leaderboard', REFRESH_MS).value?.entries;
  const { services = [], checked = null, stale } = statuses.value ?? {};
  return (
    <>
      <Progress of={statuses} />
      {statuses.value && (
        <p class="soft">
          From each provider's own status page, read {ago(checked)}. This refreshes by itself. Bars show the last 7
          days. {stale && <strong class="warn">This is stale.</strong>}
        </p>
      )}
      <ul class="cards">
        {services
          .toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status))
          .map(({ name, provider, status, statusPageUrl, components }) => (
            <li key={provider} class="card">
              <div class="spread">
                <a href={statusPageUrl.startsWith('https://') ? statusPageUrl : undefined} rel="noreferrer">
                  {name}
                </a>
                <strong class={status}>{status}</strong>
              </div>
              <UptimeBar entry={uptimes?.find((entry) => entry.provider === provider)} />
              {components
                .filter((component) => component.status === 'degraded' || component.status === 'down')
                .map((component) => (
                  <div key={component.name} class={`soft ${component.status}`}>
                    {component.name}: {component.status}
                  </div>
                ))}
            </li>
          ))}
      </ul>
    </>
  );
}
