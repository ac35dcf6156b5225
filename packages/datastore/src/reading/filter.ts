/** Narrows a dataset through its index. An empty list matches nothing. */
export interface RecordFilter {
  sources?: readonly string[];
  partitions?: readonly string[];
  keys?: readonly string[];
  /** Records with any of these tags. */
  tags?: readonly string[];
  /** Records with all of these tags. */
  allTags?: readonly string[];
  /** Bounds on the record's own time, both included. */
  from?: Date;
  to?: Date;
  /** Records whose indexed text has any of these words or phrases, after English stemming. */
  anyWords?: readonly string[];
}

export interface Page {
  /** By the record's own time, or by key (the default). */
  order?: 'newest' | 'oldest' | 'key';
  limit?: number;
  offset?: number;
}

/** Collects a statement's values, so that none is ever written into its text. */
export class Parameters {
  readonly values: unknown[] = [];

  add(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}

const FEW_TAGS = 10;

/** Given a long list, the planner would compare every record with all of it. So each tag is looked up by itself. */
function anyTagCondition(tags: readonly string[], parameters: Parameters): string {
  if (tags.length <= FEW_TAGS) return `r.tags && ${parameters.add(tags)}`;
  return `r.id = ANY(ARRAY(SELECT tagged.id FROM unnest(${parameters.add(tags)}::text[]) tag,
    LATERAL (SELECT id FROM data.record WHERE tags @> ARRAY[tag] OFFSET 0) tagged))`;
}

/** The filter as conditions on the record aliased `r`. */
export function filterConditions(filter: RecordFilter, parameters: Parameters): string[] {
  const phrases = filter.anyWords?.map((words) => `phraseto_tsquery('english', ${parameters.add(words)})`);
  return [
    filter.sources && `r.source = ANY(${parameters.add(filter.sources)})`,
    filter.partitions && `r.partition = ANY(${parameters.add(filter.partitions)})`,
    filter.keys && `r.key = ANY(${parameters.add(filter.keys)})`,
    filter.tags && anyTagCondition(filter.tags, parameters),
    filter.allTags?.length ? `r.tags @> ${parameters.add(filter.allTags)}` : undefined,
    filter.from && `r.at >= ${parameters.add(filter.from)}`,
    filter.to && `r.at <= ${parameters.add(filter.to)}`,
    phrases && (phrases.length ? `r.words @@ (${phrases.join(' || ')})` : 'false'),
  ].filter((condition) => condition !== undefined);
}
