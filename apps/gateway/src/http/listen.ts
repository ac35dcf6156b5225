import { MAX_BODY_BYTES } from '@fairfeed/contracts';
import { nestLogger } from '@fairfeed/service-kit';
import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { GatewaySettings } from '../settings';
import { Refusals, refuse } from './refusals';
import { newRequestId } from './request-id';
import { setUpCommonHeaders } from './send';
import { refuseUnparsed } from './unparsed-requests';

export async function listenOnHttp(module: DynamicModule, settings: GatewaySettings): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    skipMiddie: true,
    bodyLimit: MAX_BODY_BYTES,
    trustProxy: settings.TRUSTED_PROXIES ?? false,
    requestTimeout: 60_000,
    genReqId: newRequestId,
    frameworkErrors: refuse,
    clientErrorHandler: refuseUnparsed,
    // A call that arrives on an open connection during a drain is still answered.
    return503OnClosing: false,
    // Each call reads its own query string, whose order and repeats the receipt needs.
    routerOptions: {
      ignoreTrailingSlash: true,
      caseSensitive: false,
      maxParamLength: 500,
      querystringParser: () => ({}),
    },
  });

  const fastify = adapter.getInstance();
  // A body stays as its bytes, whatever type it claims: the receipt hashes them and the route's owner parses them.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  setUpCommonHeaders(fastify, settings.SERVICE_MODE === 'sandbox');

  const options = { logger: nestLogger, bodyParser: false, abortOnError: false };
  const app = await NestFactory.create<NestFastifyApplication>(module, adapter, options);
  app.useGlobalFilters(new Refusals());
  await app.listen(settings.PORT, settings.LISTEN_HOST);
  return app;
}
