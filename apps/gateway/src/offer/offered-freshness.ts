import type { Answer, ResponseOf } from '@fairfeed/contracts';
import type { freshnessReport } from '@fairfeed/contracts/discovery';
import { sealAnswer } from '@fairfeed/service-kit';
import type { Offer } from './offer';

/** The engine reports on every paid route at its usual price, since only the gateway knows the offer. */
export function offeredFreshness(answer: Answer, offer: Offer): Answer {
  if (answer.status !== 200) return answer;
  const report = JSON.parse(Buffer.from(answer.bytes).toString()) as ResponseOf<typeof freshnessReport>;
  const endpoints = report.endpoints.flatMap((row) => {
    const credits = offer.priceOf(row.endpoint);
    return credits ? { ...row, credits } : [];
  });
  return sealAnswer({ ...report, endpoints }, answer);
}
