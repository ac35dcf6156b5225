import { ssvcVerdict, type SsvcDecision } from '@fairfeed/contracts/security';
import { billableIf, defineHandler } from '../../../answering';
import { loadKev } from '../../../knowledge/advisories/exploitation';
import { loadCveRecord } from './load-cve';
import { decisionsFor, timelinesFor } from './ssvc-tables';

const MEANINGS: Record<SsvcDecision, string> = {
  track: 'fix it in your usual cycle of updates',
  'track*': 'fix it in your usual cycle of updates, and watch it for changes',
  attend: 'fix it sooner than usual, and tell those who supervise',
  act: 'fix it as soon as you can, and tell those who lead',
};

export const ssvcVerdictHandler = defineHandler(ssvcVerdict, {
  async load({ cve }, store) {
    const [{ facts }, kev] = await Promise.all([loadCveRecord(store, cve), loadKev(store)]);
    return { facts, isOnKev: kev.byCve.has(cve) };
  },
  decide({ cve, mission_wellbeing, publicly_exposed }, { facts, isOnKev }) {
    const isRejected = facts.state === 'REJECTED';
    const rated = facts.ssvc ?? { exploitation: null, automatable: null, technical_impact: null };
    // KEV outranks a rating, which is not always revised.
    const ratings = { ...rated, exploitation: isOnKev ? 'active' : rated.exploitation };
    const decisions = isRejected ? null : decisionsFor(ratings);
    const timelines = decisions && timelinesFor(isOnKev, ratings);
    const stakes = mission_wellbeing ?? 'medium';
    const decision = decisions?.[stakes] ?? null;
    const why = decision
      ? `With exploitation ${ratings.exploitation}, automatable ${ratings.automatable}, technical impact ${ratings.technical_impact} and ${stakes} stakes, CISA's table says ${decision}: ${MEANINGS[decision]}.`
      : isRejected
        ? `The CVE list has rejected ${cve}.`
        : `CISA has not given ${cve} all three ratings, so its table gives no decision.${isOnKev ? ' It is on KEV, so it is exploited.' : ''}`;
    const timeline =
      publicly_exposed === undefined ? null : timelines?.[publicly_exposed ? 'if_exposed' : 'if_not_exposed'];

    const body = {
      verdict_kind: 'ssvc' as const,
      cve_id: cve,
      decision,
      why,
      mission_wellbeing: stakes,
      ratings,
      on_kev: isOnKev,
      by_mission_wellbeing: decisions,
      remediation: timelines && { ...timelines, timeline: timeline ?? null },
      not_measured: [
        ...(mission_wellbeing ? [] : ['No mission_wellbeing was given, so medium was assumed.']),
        ...(ratings.exploitation === rated.exploitation
          ? []
          : ['Its own rating does not say active, but KEV lists it.']),
        'Whether you run an affected version was not checked.',
      ],
    };
    return billableIf(decision !== null, body, { whyEmpty: why });
  },
});
