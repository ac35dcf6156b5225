import type { Dataset } from '@fairfeed/contracts';
import type { Row } from './records';

export type ViewInput = Dataset | View;

/** A value computed from whole datasets and other views, once for each version of them. Its build may be async. Treat it as read-only. */
export interface View<Value = unknown> {
  kind: 'view';
  id: number;
  inputs: readonly ViewInput[];
  /** Every dataset that it draws on, through other views too. */
  datasets: readonly Dataset[];
  build(...values: never[]): Value;
}

type ValueOf<Input> =
  Input extends View<infer Value> ? Value : Input extends Dataset<infer Body> ? readonly Row<Body>[] : never;

let nextId = 0;

export function defineView<const Inputs extends readonly ViewInput[], Value>(
  inputs: Inputs,
  build: (...values: { [Index in keyof Inputs]: ValueOf<Inputs[Index]> }) => Value,
): { build: typeof build } & View<Awaited<Value>> {
  const datasets = [...new Set(inputs.flatMap((input) => (input.kind === 'view' ? input.datasets : [input])))];
  return { kind: 'view', id: nextId++, inputs, datasets, build: build as typeof build & View<Awaited<Value>>['build'] };
}
