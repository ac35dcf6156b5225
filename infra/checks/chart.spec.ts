import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { acceptsConnections, freePort, Supervisor } from '@fairfeed/local-servers';
import { readSettings } from '@fairfeed/service-kit';
import { SCHEMAS } from './settings-page';
import { documentsOf, renderChart, run, tool } from './tools';

describe('the rendered chart', () => {
  let containers;
  beforeAll(async () => {
    const workloads = documentsOf(await renderChart()).filter(({ spec }) => spec?.template);
    containers = workloads.flatMap(({ spec }) => spec.template.spec.containers);
  });

  test.each(Object.entries(SCHEMAS))('gives %s all that it requires, and nothing that it ignores', (name, schema) => {
    const { env } = containers.find((container) => container.name === name);
    const fromSecret = (key) => (key.endsWith('_URL') ? 'https://server.example.com' : 'ab'.repeat(32));
    const { NODE_EXTRA_CA_CERTS, ...given } = Object.fromEntries(
      env.map(({ name, value }) => [name, value ?? fromSecret(name)]),
    );

    expect(readSettings(schema, given).SERVICE_MODE).toBe('production');
    expect(Object.keys(schema.shape)).toEqual(expect.arrayContaining(Object.keys(given)));
  });

  test('mounts each Secret in one container, and the signing key in the signer', () => {
    const secrets = containers.map(({ envFrom }) => envFrom[0].secretRef.name);
    const signing = containers.filter(({ env }) => env?.some(({ name }) => name === 'RECEIPT_SIGNING_KEY'));

    expect(new Set(secrets).size).toBe(8);
    expect(signing.map(({ name }) => name)).toEqual(['receipts-signer']);
  });

  test('has every container trust the private CA, the migrations included', () => {
    for (const { env, volumeMounts } of containers) {
      expect(env).toContainEqual({ name: 'NODE_EXTRA_CA_CERTS', value: '/private-ca/ca.crt' });
      expect(volumeMounts).toContainEqual({ name: 'private-ca', mountPath: '/private-ca', readOnly: true });
    }
  });

  test("changes one service's image, and no other's", async () => {
    const digest = `sha256:${'ab'.repeat(32)}`;
    const own = `image.tag=2,services.gateway.image.tag=v1,services.ingestion.image.digest=${digest}`;
    const yaml = await renderChart('--set-string', own, '--set', 'services.watch-dispatcher.enabled=false');

    expect([...yaml.matchAll(/image: \S+\/(\S+)/g)].map(([, image]) => image).sort()).toEqual([
      'cli:2',
      'cli:2',
      'gateway:v1',
      `ingestion@${digest}`,
      'payments-ledger:2',
      'receipts-signer:2',
      'verdict-engine:2',
    ]);
  });

  test('makes a release of one service, which needs no setting of the others', async () => {
    const blank = 'settings.PUBLIC_URL=,settings.PAYMENT_WALLET=,settings.SELL_LICENCES=';
    const documents = documentsOf(await renderChart('-f', 'infra/helm/one-service-values.yaml', '--set', blank));
    const { metadata, spec } = documents.find(({ kind }) => kind === 'Deployment').spec.template;

    expect(
      documents
        .map(({ kind }) => kind)
        .sort()
        .join(),
    ).toBe(
      'Deployment,HorizontalPodAutoscaler,NetworkPolicy,NetworkPolicy,PodDisruptionBudget,PodMonitor,PrometheusRule',
    );
    expect(documents.find(({ kind }) => kind === 'PrometheusRule').spec.groups).toMatchObject([
      { name: 'fairfeed-receipts-signer' },
    ]);
    expect(metadata.labels).toMatchObject({ team: 'receipts', 'app.kubernetes.io/component': 'receipts-signer' });
    expect(spec).toMatchObject({
      serviceAccountName: 'signer',
      priorityClassName: 'payments',
      affinity: { nodeAffinity: {} },
    });
    expect([spec.volumes.at(-1).name, spec.containers[0].volumeMounts.at(-1).name]).toEqual(['scratch', 'scratch']);
  });

  test('writes a large number out in full', () => {
    const { env } = containers.find(({ name }) => name === 'gateway');
    expect(env).toContainEqual({ name: 'FREE_CALLS_PER_MINUTE', value: '1000000' });
  });

  test.each([
    ['replicas=3', 'replicas'],
    ['services.gateway.autoscaling.maxReplica=3', 'maxReplica'],
    ['services.gatewya.secret=x', 'gatewya'],
    ['settings.PAYMENT_WALLET=', 'PAYMENT_WALLET'],
    ['settings.TRUSTED_PROXIES=', 'all buyers share one rate limit'],
  ])('is refused with %s', (value, cause) =>
    expect(renderChart('--set', value)).rejects.toThrow(new RegExp(`Error:[^]*${cause}`)),
  );
});

describe('a real API server, at the restricted Pod Security level', () => {
  const work = mkdtempSync(join(tmpdir(), 'fairfeed-kube-'));
  const supervisor = new Supervisor({ logDir: work });
  const file = (name, text) => (writeFileSync(join(work, name), text), join(work, name));
  let kubectl;
  const apply = (yaml) =>
    kubectl('apply', '-n', 'fairfeed', '--dry-run=server', '--warnings-as-errors', '-f', file('chart.yaml', yaml));
  // The Prometheus operator's kinds need its own definitions.
  const render = () => renderChart('--set', 'monitoring.prometheusOperator=false');

  beforeAll(async () => {
    const [client, peer, port] = await Promise.all([freePort(), freePort(), freePort()]);
    const token = randomUUID();
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const key = file('account.key', privateKey.export({ type: 'pkcs8', format: 'pem' }));
    const start = async (name, flags, probe) => {
      const path = await tool(name);
      const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
      await supervisor.start({ name, command: () => ({ path, args, env: {} }), probe, stopSignal: 'SIGKILL' });
    };
    const target = [`--kubeconfig=${file('config', '')}`, `--cache-dir=${work}`, `--server=https://127.0.0.1:${port}`];
    kubectl = async (...args) =>
      run(await tool('kubectl'), [...target, `--token=${token}`, '--insecure-skip-tls-verify', ...args]);

    const [clientUrl, peerUrl] = [client, peer].map((one) => `http://127.0.0.1:${one}`);
    const etcd = {
      'data-dir': join(work, 'etcd'),
      'listen-client-urls': clientUrl,
      'advertise-client-urls': clientUrl,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
    };
    await start('etcd', etcd, () => acceptsConnections(client));
    const apiServer = {
      'etcd-servers': clientUrl,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'cert-dir': work,
      'token-auth-file': file('tokens.csv', `${token},admin,admin,system:masters\n`),
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
      'service-account-issuer': `https://127.0.0.1:${port}`,
      'service-cluster-ip-range': '10.96.0.0/24',
      'endpoint-reconciler-type': 'none',
    };
    await start('kube-apiserver', apiServer, async () => {
      await acceptsConnections(port);
      await kubectl('get', '--raw=/readyz');
    });
    await kubectl('create', 'namespace', 'fairfeed');
    const levels = ['enforce', 'warn'].map((mode) => `pod-security.kubernetes.io/${mode}=restricted`);
    await kubectl('label', 'namespace', 'fairfeed', ...levels);
  });
  afterAll(async () => {
    await supervisor.stop();
    rmSync(work, { recursive: true, force: true });
  });

  test('accepts the chart', async () => {
    const yaml = await render();
    expect((await apply(yaml)).match(/ created /g)).toHaveLength(documentsOf(yaml).length);
  });

  test('refuses it once a pod may run as root', async () => {
    const unhardened = (await render()).replace('runAsNonRoot: true', 'runAsNonRoot: false');
    await expect(apply(unhardened)).rejects.toThrow('would violate PodSecurity');
  });
});
