/** A price row that holds in every region but `global`. */
export const ANY_REGION = 'regional';

const AREAS = 'us-gov|us|eu|apac|au|jp|ca|in|global|regional';
const CLOUD_REGION =
  '[a-z]{2}(?:-gov)?-(?:north|south|east|west|central)+-\\d|(?:us|europe|asia|australia|me|africa|\\w+america)-[a-z]+\\d+';

/** A part of a path that names a region: `eu`, `us-east-1`, `europe-west4`. */
export const REGION_SEGMENT = new RegExp(`^(${AREAS}|global-standard|${CLOUD_REGION})$`, 'i');
/** What a Bedrock inference profile puts before a model's id. */
export const PROFILE_PREFIX = new RegExp(`^(${AREAS})\\.(?=[a-z][\\w-]*\\.)`, 'i');

/** The areas that a cloud's region lies in, narrowest first. London and Zurich are in Europe, but not in the EU. */
const AREAS_OF: readonly (readonly [region: RegExp, areas: readonly string[]])[] = [
  [/^us-gov|^usgov/, ['us-gov']],
  [/^us-|us\d?$/, ['us']],
  [/^(eu-west-2|eu-central-2|europe-west[26])$/, []],
  [/^eu-|europe|^(sweden|france|germany|poland|spain|italy)/, ['eu']],
  [/^(ap-northeast-[13]|asia-northeast[12]|jp)$|^japan/, ['jp', 'apac']],
  [/^(ap-southeast-[24]|au)$|^australia/, ['au', 'apac']],
  [/^ap-|asia|^korea|india$/, ['apac']],
  [/^ca-|^canada|^northamerica-northeast/, ['ca']],
];

export const tidyRegion = (spelling: string): string =>
  spelling
    .trim()
    .toLowerCase()
    .replace(/_/g, '-')
    .replace(/\s+/g, '')
    .replace(/^global-standard$/, 'global');

/** A region, then each wider area that it lies in: `eu-west-1`, `eu`. */
export function areasOf(region: string): string[] {
  return [...new Set([region, ...(AREAS_OF.find(([pattern]) => pattern.test(region))?.[1] ?? [])])];
}
