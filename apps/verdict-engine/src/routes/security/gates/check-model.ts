import type { CheckedModel } from '@fairfeed/contracts/security';
import type { Standing } from '../../../knowledge/models/standing';
import type { Checked } from './check-package';

const HOLD_DAYS = 60;

export function checkModel(
  model: CheckedModel,
  { state, why, suggestions, daysLeft, sunsetOn, replacement }: Standing,
): Checked {
  const about = { subject: model.id, model };
  if (state === 'live') return { findings: [] };
  if (state === 'unknown' || state === 'not_at_host') {
    const near = state === 'unknown' && suggestions.length ? ` Near names: ${suggestions.slice(0, 3).join(', ')}.` : '';
    return { findings: [], unchecked: { ...about, detail: why + near } };
  }
  // Deprecated with no date could mean any day.
  const effect = state === 'shut_down' ? 'block' : (daysLeft ?? 0) <= HOLD_DAYS ? 'hold' : 'info';
  return {
    findings: [
      { ...about, kind: 'retirement', effect, ids: [], sunset_on: sunsetOn, fix: replacement, detail: why, url: null },
    ],
  };
}
