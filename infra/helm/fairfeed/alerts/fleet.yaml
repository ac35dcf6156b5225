# The objectives are in docs/operators/deploying.md. Probes, polls and the operator's own requests count towards none.
groups:
  - name: fairfeed-fleet
    rules:
      - record: fairfeed:requests:rate5m
        expr: |
          sum by (namespace, service) (rate(fairfeed_http_call_seconds_count[5m]))
          or sum by (namespace, service) (rate(fairfeed_bus_handled_seconds_count{subject!~".+\\.(ping|paused-routes|prices|unsold|head|doctor|run|revert)"}[5m]))
      - record: fairfeed:bad_requests:rate5m
        labels: { slo: availability }
        expr: |
          sum by (namespace, service) (rate(fairfeed_http_call_seconds_count{status=~"5.."}[5m]))
          or sum by (namespace, service) (rate(fairfeed_bus_handled_seconds_count{subject!~".+\\.(ping|paused-routes|prices|unsold|head|doctor|run|revert)", outcome="error"}[5m]))
      - record: fairfeed:bad_requests:rate5m
        labels: { slo: latency }
        expr: |
          fairfeed:requests:rate5m - (
            sum by (namespace, service) (rate(fairfeed_http_call_seconds_bucket{le=~"1(.0)?"}[5m]))
            or sum by (namespace, service) (rate(fairfeed_bus_handled_seconds_bucket{subject!~".+\\.(ping|paused-routes|prices|unsold|head|doctor|run|revert)", service="receipts-signer", le="0.25"}[5m]))
            or sum by (namespace, service) (rate(fairfeed_bus_handled_seconds_bucket{subject!~".+\\.(ping|paused-routes|prices|unsold|head|doctor|run|revert)", service="ingestion", le=~"5(.0)?"}[5m]))
            or sum by (namespace, service) (rate(fairfeed_bus_handled_seconds_bucket{subject!~".+\\.(ping|paused-routes|prices|unsold|head|doctor|run|revert)", le=~"1(.0)?"}[5m]))
          )
      - record: fairfeed:error_budget:rate5m
        labels: { slo: availability }
        expr: fairfeed:requests:rate5m{service="ingestion"} * 0.01 or fairfeed:requests:rate5m * 0.001
      - record: fairfeed:error_budget:rate5m
        labels: { slo: latency }
        expr: fairfeed:requests:rate5m * 0.01
      - alert: ServiceDown
        expr: |
          max by (namespace, service) (up{job="fairfeed"}) == 0
          or absent(up{job="fairfeed", service="gateway"})
          or absent(up{job="fairfeed", service="payments-ledger"})
          or absent(up{job="fairfeed", service="ingestion"})
          or absent(up{job="fairfeed", service="verdict-engine"})
          or absent(up{job="fairfeed", service="watch-dispatcher"})
          or absent(up{job="fairfeed", service="receipts-signer"})
        for: 2m
        labels: { severity: page, owner: '{{ $labels.service }}' }
        annotations:
          summary: No replica of the service can be scraped.
          runbook_url: docs/runbooks/fleet.md#servicedown
      - alert: ServiceNotReady
        expr: max by (namespace, service) (fairfeed_ready) == 0
        for: 2m
        labels: { severity: page, owner: '{{ $labels.service }}' }
        annotations:
          summary: The service runs, but no replica is ready.
          runbook_url: docs/runbooks/fleet.md#servicenotready
      - alert: BudgetBurningFast
        expr: |
          ((sum_over_time(fairfeed:bad_requests:rate5m[1h]) / sum_over_time(fairfeed:error_budget:rate5m[1h]) > 14.4
            and sum_over_time(fairfeed:bad_requests:rate5m[5m]) / sum_over_time(fairfeed:error_budget:rate5m[5m]) > 14.4)
          or (sum_over_time(fairfeed:bad_requests:rate5m[6h]) / sum_over_time(fairfeed:error_budget:rate5m[6h]) > 6
            and sum_over_time(fairfeed:bad_requests:rate5m[30m]) / sum_over_time(fairfeed:error_budget:rate5m[30m]) > 6))
          and avg_over_time(fairfeed:bad_requests:rate5m[1h]) * 3600 > 10
        for: 2m
        labels: { severity: page, owner: '{{ $labels.service }}' }
        annotations:
          summary: The error budget will be gone within days.
          runbook_url: docs/runbooks/fleet.md#budgetburningfast
      - alert: BudgetBurningSlowly
        expr: |
          (sum_over_time(fairfeed:bad_requests:rate5m[1d]) / sum_over_time(fairfeed:error_budget:rate5m[1d]) > 3
            and sum_over_time(fairfeed:bad_requests:rate5m[2h]) / sum_over_time(fairfeed:error_budget:rate5m[2h]) > 3)
          and avg_over_time(fairfeed:bad_requests:rate5m[1d]) * 86400 > 10
        for: 15m
        labels: { severity: ticket, owner: '{{ $labels.service }}' }
        annotations:
          summary: The error budget will not last the month.
          runbook_url: docs/runbooks/fleet.md#budgetburningslowly
      - alert: PostgresUnreachable
        expr: max by (namespace, service) (fairfeed_server_up{server="postgres"}) == 0
        for: 1m
        labels: { severity: page, owner: '{{ $labels.service }}' }
        annotations:
          summary: Postgres answers no replica of the service.
          runbook_url: docs/runbooks/fleet.md#postgresunreachable
      - alert: RedisUnreachable
        expr: max by (namespace, service) (fairfeed_server_up{server="redis"}) == 0
        for: 1m
        labels: { severity: page, owner: '{{ $labels.service }}' }
        annotations:
          summary: Redis answers no replica of the service.
          runbook_url: docs/runbooks/fleet.md#redisunreachable
