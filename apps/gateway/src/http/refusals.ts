import { ApiError, invalidRequest } from '@fairfeed/contracts';
import { endpoints } from '@fairfeed/contracts/catalog';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { bodyTooLarge } from './large-bodies';
import { errorReply } from './reply';
import { send } from './send';

const METHODS = [...new Set(endpoints.map(({ method }) => method))];

function noRoute(request: FastifyRequest): ApiError {
  const url = request.url.split('?')[0] ?? '';
  const allowed = METHODS.filter((method) => request.server.findRoute({ method, url }));
  if (allowed.length)
    return new ApiError('method_not_allowed', `Use ${allowed.join(' or ')} on this path.`, { allowed });
  return new ApiError('not_found', 'There is no such route.', { hint: '/llms.txt lists every route.' });
}

function explain(error: unknown, request: FastifyRequest): unknown {
  const status = error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status === 404) return noRoute(request);
  if (status === 413) return bodyTooLarge(request.routeOptions.bodyLimit);
  return status && status < 500 ? invalidRequest({ parameter: 'request', message: (error as Error).message }) : error;
}

/** Gives the house error body to what the server refuses before any route is reached. */
export function refuse(error: unknown, request: FastifyRequest, response: FastifyReply): void {
  const failure = explain(error, request);
  const allowed =
    failure instanceof ApiError && failure.code === 'method_not_allowed' ? String(failure.fields.allowed) : null;
  send(response, errorReply(failure, request.id, allowed ? { allow: allowed } : {}));
}

@Catch()
export class Refusals implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    refuse(error, host.switchToHttp().getRequest(), host.switchToHttp().getResponse());
  }
}
