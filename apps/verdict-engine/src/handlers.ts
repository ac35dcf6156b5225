import type { Handler } from './answering';
import * as areas from './routes';

const exported = Object.values(areas).flatMap((area) => Object.values(area)) as { kind?: string }[];

export const handlers = exported.filter(({ kind }) => kind === 'handler') as Handler[];
