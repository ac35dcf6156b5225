import { shapingOf } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { describeInput } from './parameters';

const parameters = endpoints.flatMap((endpoint) =>
  [endpoint.query, shapingOf(endpoint), endpoint.body].flatMap((input: any) =>
    Object.entries<any>((input && describeInput(endpoint, input, new Date()).properties) ?? {}).map(
      ([name, field]) => ({
        label: `${endpoint.name}.${name}`,
        schema: input.shape?.[name],
        ...field,
      }),
    ),
  ),
);
const failing = (check) => parameters.filter((each) => !check(each)).map(({ label }) => label);

test('every parameter is described: by .describe() in its contract, or in parameter-words.ts', () => {
  expect(parameters.length).toBeGreaterThan(300);
  expect(failing(({ description }) => description)).toEqual([]);
});

test('every parameter has an example that it accepts: by .meta({ examples }), or in parameter-words.ts', () => {
  expect(failing(({ examples, schema }) => examples && (!schema || schema.safeParse(examples[0]).success))).toEqual([]);
});
