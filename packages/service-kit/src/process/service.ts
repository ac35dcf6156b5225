import 'reflect-metadata';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceName } from '@fairfeed/contracts';
import { Database } from '@fairfeed/database';
import { Module, type DynamicModule, type ModuleMetadata } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions } from '@nestjs/microservices';
import { collectDefaultMetrics } from 'prom-client';
import type { z } from 'zod';
import { Bus } from '../bus/bus';
import { BusTransport } from '../bus/transport';
import { connectRedis } from '../connections/redis';
import { startAdminServer } from './admin-server';
import { databaseCheck } from './database-check';
import { log, nestLogger } from './logger';
import { keepMemorySmall } from './memory';
import { measureServers } from './server-gauge';
import { readSettings, SettingsError, type CommonSettings } from './settings';
import { startTracing } from './tracing';
import { readVersion, runningVersion } from './version';

/** Injection token of the service's parsed settings. `Bus` and `Database` are their own tokens. */
export const SETTINGS = Symbol('settings');

const SHUTDOWN_LIMIT_MS = 28_000;

@Module({})
class ServiceModule {}

interface Closable {
  close(): Promise<unknown>;
}

export interface ServiceDefinition<Settings extends CommonSettings> {
  name: ServiceName;
  settings: z.ZodType<Settings>;
  /** Controllers and providers. Start background work in `onApplicationBootstrap`, and end it in `onApplicationShutdown`. */
  module: ModuleMetadata;
  /** For a service whose calls can outlast the usual deadline. */
  extraDrainMs?: number;
  /** Replaces the NATS microservice, for the service that listens on HTTP instead. */
  listen?(module: DynamicModule, settings: Settings): Promise<Closable>;
}

/** Runs a service as this process: waits for its dependencies, serves, and drains on SIGTERM. */
export function startService<Settings extends CommonSettings>(definition: ServiceDefinition<Settings>): void {
  keepMemorySmall();
  log.level = 'info';
  log.setBindings({ service: definition.name });
  run(definition).catch((err: unknown) => {
    if (err instanceof SettingsError) log.fatal(err.message);
    else log.fatal({ err }, 'The service could not start');
    process.exit(1);
  });
}

async function run<Settings extends CommonSettings>(definition: ServiceDefinition<Settings>): Promise<void> {
  const settings = readSettings(definition.settings);
  log.level = settings.LOG_LEVEL;
  collectDefaultMetrics();
  await readVersion(settings.SERVICE_VERSION, import.meta.filename);
  const check = 'DATABASE_URL' in settings ? databaseCheck(String(settings.DATABASE_URL)) : undefined;
  const redis = 'REDIS_URL' in settings ? connectRedis(String(settings.REDIS_URL)) : undefined;
  measureServers({ ...(check && { postgres: check }), ...(redis && { redis: () => redis.ping() }) });
  const stopTracing = await startTracing(definition.name, settings);

  let isReady = (): boolean => false;
  let drain = async (): Promise<void> => {};
  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    log.info('Draining');
    const delayMs = settings.DRAIN_DELAY_SECONDS * 1000;
    setTimeout(() => process.exit(1), delayMs + SHUTDOWN_LIMIT_MS + (definition.extraDrainMs ?? 0));
    void sleep(delayMs)
      .then(() => drain())
      .catch((err: unknown) => log.error({ err }, 'The drain failed'))
      .then(() => process.exit(0));
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
  await startAdminServer({
    host: settings.LISTEN_HOST,
    port: settings.ADMIN_PORT,
    isReady: () => !stopping && isReady(),
  });

  const bus = await waitFor('NATS', () => Bus.connect({ url: settings.NATS_URL, user: definition.name }));
  const database = 'DATABASE_URL' in settings ? await openDatabase(String(settings.DATABASE_URL)) : null;
  const providers = [
    { provide: SETTINGS, useValue: settings },
    { provide: Bus, useValue: bus },
    ...(database ? [{ provide: Database, useValue: database }] : []),
    ...(definition.module.providers ?? []),
  ];
  const module: DynamicModule = { ...definition.module, module: ServiceModule, providers };
  const app = await (definition.listen?.(module, settings) ??
    listenOnBus(module, new BusTransport(bus, definition.name, check)));

  drain = async () => {
    await app.close();
    await bus.close();
    await Promise.all([database?.close(), stopTracing()]);
  };
  isReady = () => bus.isConnected;
  log.info({ pid: process.pid, admin_port: settings.ADMIN_PORT, version: runningVersion() }, 'Ready');
}

async function listenOnBus(module: DynamicModule, strategy: BusTransport): Promise<Closable> {
  const app = await NestFactory.createMicroservice<MicroserviceOptions>(module, {
    strategy,
    logger: nestLogger,
    abortOnError: false,
  });
  await app.init();
  await app.listen();
  return app;
}

async function openDatabase(url: string): Promise<Database> {
  const database = new Database(url, (err) => log.warn({ err }, 'A Postgres connection was lost'));
  await waitFor('Postgres', () => database.pool.query('SELECT 1'));
  return database;
}

async function waitFor<Result>(dependency: string, attempt: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (err) {
      if (tries % 20 === 0) log.warn({ err }, `Waiting for ${dependency}`);
      await sleep(250);
    }
  }
}
