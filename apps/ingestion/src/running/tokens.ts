// The pipeline knows no area. It is handed their sources under these.
export const SOURCES = Symbol('sources');
export const LOOKUP_SOURCES = Symbol('look-up sources');
