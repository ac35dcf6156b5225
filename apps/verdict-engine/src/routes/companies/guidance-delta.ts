import { ApiError, invalidRequest, type Findings, type InputOf, type ResponseOf } from '@fairfeed/contracts';
import {
  filingIndexes,
  guidanceDelta,
  guidanceDeltaPreview,
  guidanceDeltas,
  requireCompany,
  type GuidanceChange,
} from '@fairfeed/contracts/companies';
import type { RecordFilter, Store } from '@fairfeed/datastore';
import { billableIf, bodies, countBy, defineHandler, notBillable, type Decision } from '../../answering';

type Input = InputOf<typeof guidanceDelta>;

function filterFor({ ticker, form, accession }: Input): RecordFilter {
  const company = ticker ? requireCompany(ticker) : undefined;
  if (accession) return { keys: [accession.replace(/^(\d{10})\D?(\d{2})\D?/, '$1-$2-')] };
  if (company && form) return { tags: [`${company.ticker} ${form}`] };
  throw invalidRequest({
    parameter: company ? 'form' : 'ticker',
    message: 'Give `ticker` and `form` (10-K or 10-Q), or `accession`.',
  });
}

async function load(input: Input, store: Store) {
  const [row] = await store.find(guidanceDeltas, { ...filterFor(input), order: 'newest', limit: 1 });
  if (!row) {
    const hint =
      'A comparison needs the text of a 10-K or 10-Q and of the one before it. TSM and ARM file neither form.';
    throw new ApiError(
      'not_found',
      `There is no comparison for ${input.accession ?? `${input.ticker} ${input.form}`}. ${hint}`,
      { hint },
    );
  }
  const { ticker, form } = row.body;
  if ((input.ticker && requireCompany(input.ticker).ticker !== ticker) || (input.form ?? form) !== form)
    throw invalidRequest({
      parameter: 'accession',
      message: `That is a ${form} of ${ticker}. Leave out \`ticker\` and \`form\`.`,
    });
  const reports = bodies(await store.all(filingIndexes)).find((index) => index.ticker === ticker)?.reports ?? [];
  return { row, reports };
}

function summarise(changes: readonly GuidanceChange[]): ResponseOf<typeof guidanceDelta>['materiality_summary'] {
  const by_materiality = { material: 0, minor: 0, boilerplate: 0, ...countBy(changes, (change) => change.materiality) };
  const material = countBy(
    changes.filter((change) => change.materiality === 'material'),
    (change) => change.category,
  );
  const [leading] = Object.entries(material).sort(([, a], [, b]) => b - a);
  return {
    total_changes: changes.length,
    by_materiality,
    by_category: countBy(changes, (change) => change.category),
    by_change_type: countBy(changes, (change) => change.change_type),
    by_direction: countBy(changes, (change) => change.direction),
    // The preview carries this too, so it quotes nothing.
    headline: `Material changes: ${by_materiality.material} of ${changes.length}${leading ? `, most often under ${leading[0]}` : ''}.`,
  };
}

function decide(
  _input: Input,
  { row, reports }: Awaited<ReturnType<typeof load>>,
): Decision<Findings<typeof guidanceDelta>> {
  const delta = row.body;
  const later = reports.find(({ form, filing_date }) => form === delta.form && filing_date > delta.filing_date);
  const body = {
    ...delta,
    materiality_summary: summarise(delta.changes),
    freshness: {
      model: 'input_keyed' as const,
      superseded: Boolean(later),
      superseded_by: later?.accession_number ?? null,
    },
    capturedAt: row.validFrom.toISOString(),
  };
  return later
    ? notBillable('stale_data', body)
    : billableIf(delta.changes.length > 0, body, { whyEmpty: 'The two reports say the same.' });
}

export const guidanceDeltaHandler = defineHandler(guidanceDelta, { load, decide });
export const guidanceDeltaPreviewHandler = defineHandler(guidanceDeltaPreview, { load, decide });
