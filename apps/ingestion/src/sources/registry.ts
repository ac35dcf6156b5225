import * as areas from './areas';
import type { LookupSource } from '../collecting/define-lookup-source';
import type { Source } from '../collecting/define-source';

// An export may be a list, for sources made from one template.
const exported = Object.values(areas).flatMap((area) => Object.values(area).flat()) as { kind?: string }[];

export const sources = exported.filter((value): value is Source => value.kind === 'source');
export const lookupSources = exported.filter((value): value is LookupSource => value.kind === 'lookup-source');
