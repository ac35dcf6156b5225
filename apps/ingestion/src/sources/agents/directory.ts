import { ListedAgent, listedAgents } from '@fairfeed/contracts/agents';
import { defineCuratedSource, provenance } from '../../collecting';

export const agentList = defineCuratedSource({
  file: 'agents.yaml',
  dataset: listedAgents,
  row: ListedAgent.extend(provenance).strict(),
});
