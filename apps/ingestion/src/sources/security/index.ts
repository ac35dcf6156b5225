export * from './cisa-kev';
export * from './avid';
export * from './cve-delta';
export * from './cve-records';
export * from './epss';
export * from './osv';
