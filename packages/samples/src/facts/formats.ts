// Each source's document, cut down to keyed rows of the facts that ingestion reads, and written out again from them.
import { parse } from 'csv-parse/sync';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { z } from 'zod';
import type { FactSource, Fields, Rows } from './bundle';

interface Format {
  url: string;
  toRows(document: Uint8Array): [key: string, row: Fields][];
  toDocument(rows: Rows, otherFiles: Record<string, Uint8Array>): unknown;
}

const Loose = z.record(z.string(), z.unknown());
const json = <Schema extends z.ZodType>(schema: Schema, document: Uint8Array): z.output<Schema> =>
  schema.parse(JSON.parse(new TextDecoder().decode(document)));

const only = (row: Fields, wanted: RegExp): Fields =>
  Object.fromEntries(Object.entries(row).filter(([field, value]) => wanted.test(field) && value !== null));

/** The rows under the first word of their keys, each with the rest of its key. */
function byFirstWord(rows: Rows): [string, [string, Fields][]][] {
  const groups = new Map<string, [string, Fields][]>();
  for (const [key, row] of rows) {
    const [first = '', ...rest] = key.split(' ');
    groups
      .set(first, groups.get(first) ?? [])
      .get(first)
      ?.push([rest.join(' '), row]);
  }
  return [...groups];
}

const LITELLM_FIELDS =
  /^(litellm_provider|mode|max_(in|out)put_tokens|deprecation_date|successor_model|provider_specific_entry|regional_.*|\w+_pricing|(input|output|cache|search)_\w*cost\w*|supports_(audio_input|function_calling|pdf_input|prompt_caching|reasoning|response_schema|vision))$/;
const MODELS_DEV_FIELDS =
  /^(name|family|status|release_date|open_weights|cost|experimental|limit|modalities|reasoning|structured_output|tool_call)$/;

const isBilledByToken = (row: Fields): boolean =>
  /^(chat|responses|completion|realtime|embedding)$/.test(String(row.mode)) || 'output_cost_per_image_token' in row;

/** Epoch's own index and runs. The archive's other tables are others' work, under other licences. */
const EPOCH_TABLES =
  /(^|\/)(epoch_capabilities_index|eci_scores|model_metadata|swe_bench_verified|gpqa_diamond|math_level_5|frontiermath\w*)\.csv$/;
const EPOCH_COLUMNS = /^(model([ _](version|name|group))?|eci( score)?|mean_score|(release )?date)$/i;

function toCsv(rows: Fields[]): Uint8Array {
  const columns = Object.keys(rows[0] ?? {});
  const line = (cells: unknown[]): string => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join();
  return strToU8([columns, ...rows.map((row) => columns.map((column) => row[column]))].map(line).join('\n'));
}

export const FORMATS: Record<FactSource, Format> = {
  litellm: {
    url: 'https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json',
    toRows: (document) =>
      Object.entries(json(Loose, document)).flatMap(([key, value]) => {
        const row = Loose.safeParse(value).data;
        return row && isBilledByToken(row) ? [[key, only(row, LITELLM_FIELDS)]] : [];
      }),
    toDocument: (rows) => Object.fromEntries(rows),
  },
  'genai-prices': {
    url: 'https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/new_data/v2/data.json',
    toRows: (document) =>
      json(z.array(z.object({ id: z.string(), models: z.array(z.looseObject({ id: z.string() })) })), document).flatMap(
        ({ id, models }) =>
          models.map((row): [string, Fields] => [
            `${id} ${row.id}`,
            only(row, /^(match|context_window|prices|price_variants)$/),
          ]),
      ),
    toDocument: (rows) =>
      byFirstWord(rows).map(([id, models]) => ({ id, models: models.map(([id, row]) => ({ id, ...row })) })),
  },
  'models-dev': {
    url: 'https://models.dev/api.json',
    toRows: (document) =>
      Object.entries(
        json(z.record(z.string(), z.looseObject({ models: z.record(z.string(), Loose) })), document),
      ).flatMap(([id, provider]): [string, Fields][] => [
        [id, only(provider, /^(name|doc)$/)],
        ...Object.entries(provider.models).map(([model, row]): [string, Fields] => [
          `${id} ${model}`,
          only(row, MODELS_DEV_FIELDS),
        ]),
      ]),
    toDocument: (rows) =>
      Object.fromEntries(
        byFirstWord(rows).map(([id, own]) => {
          const models = own.filter(([model]) => model).map(([model, row]) => [model, { id: model, ...row }]);
          return [id, { id, ...rows.get(id), models: Object.fromEntries(models) as unknown }];
        }),
      ),
  },
  'deprecations-info': {
    url: 'https://deprecations.info/v1/deprecations.json',
    // The feed also quotes the providers' own words, which are not ours to pass on.
    toRows: (document) =>
      json(z.array(Loose), document).map((row, place) => [
        String(place).padStart(5, '0'),
        only(row, /^(provider|model_id|deprecation_date|shutdown_date|replacement_models|url)$/),
      ]),
    toDocument: (rows) => [...rows.values()],
  },
  epoch: {
    url: 'https://epoch.ai/data/benchmark_data.zip',
    toRows: (document) =>
      Object.entries(unzipSync(document, { filter: ({ name }) => EPOCH_TABLES.test(name) })).flatMap(([name, bytes]) =>
        parse<Fields>(Buffer.from(bytes), { columns: true, bom: true, relax_column_count: true }).map(
          (row, place): [string, Fields] => [`${name} ${String(place).padStart(5, '0')}`, only(row, EPOCH_COLUMNS)],
        ),
      ),
    toDocument: (rows, otherFiles) =>
      zipSync({
        ...otherFiles,
        ...Object.fromEntries(byFirstWord(rows).map(([name, table]) => [name, toCsv(table.map(([, row]) => row))])),
      }),
  },
};
