import { counterpartyVerdict, merchantLegitimacy } from '@fairfeed/contracts/settlements';
import { billableIf, defineHandler, type Decision, type Findings } from '../../../answering';
import { judgePayee } from './judge-payee';
import { loadPayee, type PayeeFacts } from './load-payee';

function decide(_input: unknown, facts: PayeeFacts, now: Date): Decision<Findings<typeof counterpartyVerdict>> {
  const body = judgePayee(facts, now);
  return billableIf(body.verdict !== 'UNKNOWN', body, { whyEmpty: body.why });
}

export const counterpartyVerdictHandler = defineHandler(counterpartyVerdict, { load: loadPayee, decide });
export const merchantLegitimacyHandler = defineHandler(merchantLegitimacy, { load: loadPayee, decide });
