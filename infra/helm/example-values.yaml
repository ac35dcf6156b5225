# Every optional part turned on, with invented names and an invented wallet. The chart's checks render this file.
image:
  repository: registry.example.com/fairfeed

settings:
  PUBLIC_URL: https://api.example.com
  PAYMENT_WALLET: '0x1111111111111111111111111111111111111111'
  CHAIN_NETWORK: base-sepolia
  X402_FACILITATOR_URL: https://facilitator.example.com
  SELL_LICENCES: commercial-permitted,unknown
  CONTACT: mailto:api@example.com
  RECEIPT_LOG_ORIGIN: api.example.com/receipts/1
  REQUIRE_SIGN_IN: true
  DATABASE_DISK_GB: 100
  ROUTES_OFF: climate
  ROUTE_PRICES: /api/premium/cost/projection=3
  TRUSTED_PROXIES: 10.0.0.0/8
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.monitoring:4318

privateCa:
  configMap: database-ca

ingress:
  enabled: true
  className: nginx
  tlsSecret: fairfeed-tls

queueMetrics: true

monitoring:
  prometheusOperator: true
  dashboards: true
  docsUrl: https://git.example.com/fairfeed/blob/main/docs

services:
  gateway:
    env: { FREE_CALLS_PER_MINUTE: 1000000 }
  ingestion:
    curatedConfigMap: fairfeed-curated
    # The ConfigMap holds a private dataset's dataset.yaml and its rows.
    env: { PRIVATE_DATASETS_DIR: /datasets }
    extraVolumes: [{ name: gpu-prices, configMap: { name: gpu-prices } }]
    extraVolumeMounts: [{ name: gpu-prices, mountPath: /datasets/gpu-prices, readOnly: true }]
