export const SAMPLE_PROJECTS = [
  { project: 'sample-tool-protocol', kind: 'protocol' },
  { project: 'sample-agent-kit', kind: 'framework' },
  { project: 'sample-model-server', kind: 'framework' },
] as const;
