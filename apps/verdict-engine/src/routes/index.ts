// One line per area. Each handler that an area's index exports is served.
export * as discovery from './discovery';
export * as security from './security';
export * as models from './models';
export * as providers from './providers';
export * as packages from './packages';
export * as history from './history';
export * as news from './news';
export * as research from './research';
export * as companies from './companies';
export * as government from './government';
export * as climate from './climate';
export * as registries from './registries';
export * as agents from './agents';
export * as web from './web';
export * as settlements from './settlements';
export * as deployments from './deployments';
export * as choosing from './choosing';
