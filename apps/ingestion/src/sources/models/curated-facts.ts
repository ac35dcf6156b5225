import { benchmarkRegistry, modelAliases, modelUsage, toolCharges } from '@fairfeed/contracts/models';
import { defineCuratedSource } from '../../collecting';

export const curatedModelFacts = [
  defineCuratedSource({ file: 'benchmark-registry.yaml', dataset: benchmarkRegistry }),
  defineCuratedSource({ file: 'model-aliases.yaml', dataset: modelAliases }),
  defineCuratedSource({ file: 'model-usage.yaml', dataset: modelUsage }),
  defineCuratedSource({ file: 'tool-charges.yaml', dataset: toolCharges }),
];
