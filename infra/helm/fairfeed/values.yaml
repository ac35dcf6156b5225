image:
  # Each image is <repository>/<service>:<tag>, and the command line's is <repository>/cli:<tag>.
  repository: ''
  # The chart's appVersion by default. A component's own `image` comes first.
  tag: ''
  pullSecrets: []

# Each goes to the services that list it under `takes`. The first four are required where they are taken. See docs/operators/settings.md.
settings:
  PUBLIC_URL: ''
  PAYMENT_WALLET: ''
  X402_FACILITATOR_URL: ''
  SELL_LICENCES: ''
  CHAIN_NETWORK: base
  CONTACT: ''
  # Required with an Ingress: without it all buyers share one rate limit.
  TRUSTED_PROXIES: ''
  ROUTES_OFF: ''
  ROUTE_PRICES: ''
  REQUIRE_SIGN_IN: false
  RECEIPT_LOG_ORIGIN: ''
  LOG_WITNESSES: ''
  # The size of Postgres's disk. Without it no alert says that the disk is filling.
  DATABASE_DISK_GB: ''
  # These three go to every service.
  SERVICE_NAME: Fairfeed
  LOG_LEVEL: info
  OTEL_EXPORTER_OTLP_ENDPOINT: ''

# An existing ConfigMap with the PEM certificates of your servers' private CAs. Every container trusts them.
privateCa:
  configMap: ''
  key: ca.crt

# Laid under each service, where any of it can be replaced. `migrations` and `cli` take the image, the account,
# the scheduling and the volumes from here too.
defaults:
  # False leaves a service to another release.
  enabled: true
  # A digest (sha256:…) comes before a tag.
  image: { tag: '', digest: '' }
  serviceAccountName: ''
  priorityClassName: ''
  affinity: {}
  podLabels: {}
  extraVolumes: []
  extraVolumeMounts: []
  # Any other setting, by name.
  env: {}
  autoscaling: { minReplicas: 2, maxReplicas: 6, cpuPercent: 70 }
  # One process uses one core, so there is no CPU limit.
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 512Mi }
  nodeSelector: {}
  tolerations: []
  podAnnotations: {}
  # NetworkPolicy egress rules, for an RPC node, proxy, model or callback on a private address.
  extraEgress: []

# `secret` names an existing Secret. It must hold `secretKeys`, and any other key in it becomes a setting too.
services:
  gateway:
    secret: fairfeed-gateway
    secretKeys: [NATS_URL, REDIS_URL]
    takes: [PUBLIC_URL, PAYMENT_WALLET, CHAIN_NETWORK, CONTACT, TRUSTED_PROXIES, ROUTES_OFF, ROUTE_PRICES]
    reaches: [nats, redis]
    env: { DRAIN_DELAY_SECONDS: 5 }
    autoscaling: { maxReplicas: 12 }
    resources:
      requests: { cpu: 500m }
  payments-ledger:
    secret: fairfeed-payments-ledger
    secretKeys: [NATS_URL, DATABASE_URL, CHAIN_RPC_URL]
    takes: [PUBLIC_URL, PAYMENT_WALLET, CHAIN_NETWORK, X402_FACILITATOR_URL, REQUIRE_SIGN_IN, DATABASE_DISK_GB]
    reaches: [nats, postgres, internet]
    autoscaling: { maxReplicas: 4 }
  ingestion:
    secret: fairfeed-ingestion
    secretKeys: [NATS_URL, DATABASE_URL, REDIS_URL]
    takes: [SELL_LICENCES, CONTACT, PUBLIC_URL, PAYMENT_WALLET, CHAIN_NETWORK]
    reaches: [nats, postgres, redis, internet]
    # An existing ConfigMap whose files replace the curated files of the same names.
    curatedConfigMap: ''
    autoscaling:
      maxReplicas: 3
      queue: { metric: 'fairfeed:sources_due:max', perReplica: 5 }
    resources:
      requests: { memory: 768Mi }
      limits: { memory: 1536Mi }
  verdict-engine:
    secret: fairfeed-verdict-engine
    secretKeys: [NATS_URL, DATABASE_URL]
    takes: []
    reaches: [nats, postgres]
    resources:
      requests: { cpu: 500m, memory: 512Mi }
      limits: { memory: 1Gi }
  watch-dispatcher:
    secret: fairfeed-watch-dispatcher
    secretKeys: [NATS_URL, DATABASE_URL, REDIS_URL, WATCH_SECRET_KEY]
    takes: []
    reaches: [nats, postgres, redis, internet]
    autoscaling:
      maxReplicas: 4
      queue: { metric: 'fairfeed:webhooks_due:max', perReplica: 500 }
  receipts-signer:
    secret: fairfeed-receipts-signer
    secretKeys: [NATS_URL, DATABASE_URL, RECEIPT_SIGNING_KEY]
    takes: [RECEIPT_LOG_ORIGIN, LOG_WITNESSES]
    # With LOG_WITNESSES, add `internet`.
    reaches: [nats, postgres]
    autoscaling: { maxReplicas: 4 }

# The Job that runs before each install and upgrade. Its Secret holds the DATABASE_URL of the database's owner.
migrations:
  enabled: true
  secret: fairfeed-migrations

# An idle pod for `kubectl exec`. Its Secret holds the operator's DATABASE_URL and NATS_URL.
cli:
  enabled: true
  secret: fairfeed-operator

# Scales the two workers on their queues too. It needs an adapter that serves the two metrics as external ones.
queueMetrics: false

# For the host of PUBLIC_URL.
ingress:
  enabled: false
  className: ''
  tlsSecret: ''
  annotations: {}

# All else is denied, but for DNS. An empty list of peers allows any address, on that port alone.
networkPolicy:
  enabled: true
  apiFrom: []
  metricsFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }
  postgres: { port: 5432, to: [] }
  redis: { port: 6379, to: [] }
  nats: { port: 4222, to: [] }
  collector: { port: 4318, to: [] }

monitoring:
  # A PodMonitor and a PrometheusRule, with these labels.
  prometheusOperator: false
  labels: {}
  # The rule has the alerts of this release's services. Those about the whole fleet belong in one release.
  fleetAlerts: true
  # A ConfigMap for Grafana's sidecar.
  dashboards: false
  # Where your copy of docs/ is, for each alert's link to its runbook.
  docsUrl: docs
