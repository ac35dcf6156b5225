export * from './lab-productivity';
export * from './papers';
export * from './authors';
export * from './citation-velocity';
export * from './velocity';
