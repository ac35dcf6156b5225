import type { Billing, DataEnvelope, Endpoint, ResponseOf, Shaping } from '@fairfeed/contracts';
import type { areas } from '@fairfeed/contracts/catalog';
import type { Receipt } from '@fairfeed/receipts';
import type { z } from 'zod';

type Areas = typeof areas;
type EndpointsOf<Area> = { [Name in keyof Area as Area[Name] extends { kind: 'endpoint' } ? Name : never]: Area[Name] };
type Merged<Each> = (Each extends unknown ? (each: Each) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Contracts = Merged<{ [Area in keyof Areas]: EndpointsOf<Areas[Area]> }[keyof Areas]>;

/** The `operationId`s of the OpenAPI document. */
export type RouteName = keyof Contracts & string;

type MayBeLeftOut = z.ZodOptional | z.ZodDefault;
type Fields<Shape> = { [Key in keyof Shape as Shape[Key] extends MayBeLeftOut ? never : Key]: z.output<Shape[Key]> } & {
  [Key in keyof Shape as Shape[Key] extends MayBeLeftOut ? Key : never]?: z.output<Shape[Key]>;
};
type BodyOf<Body> =
  Body extends z.ZodObject<infer Shape>
    ? { body: Fields<Shape> }
    : Body extends z.ZodType
      ? { body: z.output<Body> }
      : unknown;

/** Query and path parameters, and the request's body as `body`. With `fields`, a result holds only those. */
export type RouteInput<Name extends RouteName> = Contracts[Name] extends {
  query: z.ZodObject<infer Shape>;
  body: infer Body;
}
  ? Fields<Shape> & BodyOf<Body> & Omit<Shaping, keyof Shape>
  : never;

export type RouteResult<Name extends RouteName> = (Contracts[Name] extends Endpoint
  ? ResponseOf<Contracts[Name]>
  : never) &
  Partial<z.output<typeof DataEnvelope>> & { ok: true; billing?: Billing; receipt?: Receipt };

export type Routes = {
  [Name in RouteName]: (
    ...input: Record<never, never> extends RouteInput<Name> ? [input?: RouteInput<Name>] : [input: RouteInput<Name>]
  ) => Promise<RouteResult<Name>>;
};
