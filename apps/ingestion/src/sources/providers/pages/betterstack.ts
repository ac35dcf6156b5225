import { z } from 'zod';
import { Moment, type PageReader, soundRows, stateOf } from './page-reading';

const Resource = z.object({
  type: z.literal('status_page_resource'),
  id: z.string(),
  attributes: z.object({ public_name: z.string(), status: z.string() }),
});

const Report = z.object({
  type: z.literal('status_report'),
  id: z.string(),
  attributes: z.object({
    title: z.string(),
    report_type: z.string(),
    aggregate_state: z.string(),
    starts_at: Moment,
    ends_at: Moment.nullish(),
    affected_resources: z.array(z.object({ status_page_resource_id: z.coerce.string() })).default([]),
  }),
});

const Page = z.object({
  data: z.object({ attributes: z.object({ aggregate_state: z.string() }) }),
  included: soundRows(z.discriminatedUnion('type', [Resource, Report])).default([]),
});

export const readBetterStack: PageReader = async (url, access) => {
  const { data, included } = await access.json(url, Page);
  const components = included
    .filter((row) => row.type === 'status_page_resource')
    .filter(({ attributes }) => attributes.status !== 'not_monitored')
    .map(({ id, attributes }) => ({ id, name: attributes.public_name, status: stateOf(attributes.status) }));
  const incidents = included
    .filter((row) => row.type === 'status_report')
    .filter(({ attributes }) => attributes.report_type !== 'maintenance')
    .map(({ id, attributes: report }) => ({
      id,
      title: report.title,
      phase: report.aggregate_state === 'resolved' ? ('resolved' as const) : ('investigating' as const),
      severity: report.aggregate_state === 'downtime' ? ('major' as const) : ('minor' as const),
      startedAt: report.starts_at,
      resolvedAt: report.ends_at ?? null,
      components: components.filter((component) =>
        report.affected_resources.some((affected) => affected.status_page_resource_id === component.id),
      ),
      url: new URL(`/incident/${encodeURIComponent(id)}`, url).href,
    }));

  // A host lists each model as a resource, and one model that is down is not the host being down.
  const stated = stateOf(data.attributes.aggregate_state);
  const mostlyUp = components.filter(({ status }) => status === 'operational').length > components.length / 2;
  return { indicator: stated === 'down' && mostlyUp ? 'degraded' : stated, components, incidents };
};
