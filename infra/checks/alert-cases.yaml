# For `promtool test rules`. Each alert has a case that fires it, and a near miss that must not. A value a minute.
rule_files: [../helm/fairfeed/alerts/*.yaml]
tests:
  - name: ServiceDown fires
    interval: 1m
    input_series:
      - { series: 'up{job="fairfeed",service="gateway"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="payments-ledger"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="ingestion"}', values: 0+0x10 }
      - { series: 'up{job="fairfeed",service="verdict-engine"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="watch-dispatcher"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="receipts-signer"}', values: 1+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="ServiceDown"}
        eval_time: 5m
        exp_samples:
          - labels: 'ALERTS{alertname="ServiceDown", alertstate="firing", severity="page", owner="ingestion", service="ingestion"}'
            value: 1
  - name: ServiceDown stays quiet
    interval: 1m
    input_series:
      - { series: 'up{job="fairfeed",service="gateway"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="payments-ledger"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="ingestion"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="verdict-engine"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="watch-dispatcher"}', values: 1+0x10 }
      - { series: 'up{job="fairfeed",service="receipts-signer"}', values: 1+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="ServiceDown"}
        eval_time: 5m
        exp_samples: []
  - name: ServiceNotReady fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_ready{service="gateway"}', values: 0+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="ServiceNotReady"}
        eval_time: 5m
        exp_samples:
          - labels: 'ALERTS{alertname="ServiceNotReady", alertstate="firing", severity="page", owner="gateway", service="gateway"}'
            value: 1
  - name: ServiceNotReady stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_ready{service="gateway",pod="a"}', values: 0+0x10 }
      - { series: 'fairfeed_ready{service="gateway",pod="b"}', values: 1+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="ServiceNotReady"}
        eval_time: 5m
        exp_samples: []
  - name: BudgetBurningFast fires
    interval: 1m
    input_series:
      - {
          series: 'fairfeed_bus_handled_seconds_count{service="verdict-engine",subject="engine.ask",outcome="ok"}',
          values: 0+980x90,
        }
      - {
          series: 'fairfeed_bus_handled_seconds_count{service="verdict-engine",subject="engine.ask",outcome="error"}',
          values: 0+20x90,
        }
    promql_expr_test:
      - expr: ALERTS{alertname="BudgetBurningFast"}
        eval_time: 80m
        exp_samples:
          - labels: 'ALERTS{alertname="BudgetBurningFast", alertstate="firing", severity="page", owner="verdict-engine", service="verdict-engine", slo="availability"}'
            value: 1
  - name: BudgetBurningFast stays quiet
    interval: 1m
    input_series:
      - {
          series: 'fairfeed_bus_handled_seconds_count{service="verdict-engine",subject="engine.ask",outcome="ok"}',
          values: 0+996x90,
        }
      - {
          series: 'fairfeed_bus_handled_seconds_count{service="verdict-engine",subject="engine.ask",outcome="error"}',
          values: 0+4x90,
        }
    promql_expr_test:
      - expr: ALERTS{alertname="BudgetBurningFast"}
        eval_time: 80m
        exp_samples: []
  - name: BudgetBurningSlowly fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_http_call_seconds_count{service="gateway",status="200"}', values: 0+1000x150 }
      - { series: 'fairfeed_http_call_seconds_bucket{service="gateway",status="200",le="1"}', values: 0+960x150 }
    promql_expr_test:
      - expr: ALERTS{alertname="BudgetBurningSlowly"}
        eval_time: 140m
        exp_samples:
          - labels: 'ALERTS{alertname="BudgetBurningSlowly", alertstate="firing", severity="ticket", owner="gateway", service="gateway", slo="latency"}'
            value: 1
  - name: BudgetBurningSlowly stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_http_call_seconds_count{service="gateway",status="200"}', values: 0+1000x150 }
      - { series: 'fairfeed_http_call_seconds_bucket{service="gateway",status="200",le="1"}', values: 0+980x150 }
    promql_expr_test:
      - expr: ALERTS{alertname="BudgetBurningSlowly"}
        eval_time: 140m
        exp_samples: []
  - name: NoChargeRateHigh fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_paid_calls_total{outcome="charged"}', values: 0+80x40 }
      - { series: 'fairfeed_paid_calls_total{outcome="stale_data"}', values: 0+20x40 }
    promql_expr_test:
      - expr: ALERTS{alertname="NoChargeRateHigh"}
        eval_time: 30m
        exp_samples:
          - labels: 'ALERTS{alertname="NoChargeRateHigh", alertstate="firing", severity="page", owner="gateway"}'
            value: 1
  - name: NoChargeRateHigh stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_paid_calls_total{outcome="charged"}', values: 0+80x40 }
      - { series: 'fairfeed_paid_calls_total{outcome="schema_validation_failure"}', values: 0+20x40 }
      - { series: 'fairfeed_paid_calls_total{outcome="stale_data"}', values: 0+2x40 }
    promql_expr_test:
      - expr: ALERTS{alertname="NoChargeRateHigh"}
        eval_time: 30m
        exp_samples: []
  - name: CapturesNotAcknowledged fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_paid_endings_retrying', values: 3+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="CapturesNotAcknowledged"}
        eval_time: 5m
        exp_samples:
          - labels: 'ALERTS{alertname="CapturesNotAcknowledged", alertstate="firing", severity="page", owner="gateway"}'
            value: 1
  - name: CapturesNotAcknowledged stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_paid_endings_retrying', values: 0 0 0 0 3 0 0 }
    promql_expr_test:
      - expr: ALERTS{alertname="CapturesNotAcknowledged"}
        eval_time: 5m
        exp_samples: []
  - name: BooksOutOfBalance fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_books_breaches{check="balances"}', values: 1+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="BooksOutOfBalance"}
        eval_time: 5m
        exp_samples:
          - labels: 'ALERTS{alertname="BooksOutOfBalance", alertstate="firing", severity="page", owner="payments-ledger"}'
            value: 1
  - name: BooksOutOfBalance stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_books_breaches{check="balances"}', values: 0+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="BooksOutOfBalance"}
        eval_time: 5m
        exp_samples: []
  - name: BooksNotAudited fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_books_audited_timestamp_seconds', values: -100000+0x90 }
    promql_expr_test:
      - expr: ALERTS{alertname="BooksNotAudited"}
        eval_time: 80m
        exp_samples:
          - labels: 'ALERTS{alertname="BooksNotAudited", alertstate="firing", severity="ticket", owner="payments-ledger"}'
            value: 1
  - name: BooksNotAudited stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_books_audited_timestamp_seconds', values: 0+0x90 }
    promql_expr_test:
      - expr: ALERTS{alertname="BooksNotAudited"}
        eval_time: 80m
        exp_samples: []
  - name: HoldsExpiring fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_holds_expired_total', values: 0+2x40 }
    promql_expr_test:
      - expr: ALERTS{alertname="HoldsExpiring"}
        eval_time: 30m
        exp_samples:
          - labels: 'ALERTS{alertname="HoldsExpiring", alertstate="firing", severity="ticket", owner="payments-ledger"}'
            value: 1
  - name: HoldsExpiring stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_holds_expired_total', values: 0+0x20 5+0x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="HoldsExpiring"}
        eval_time: 30m
        exp_samples: []
  - name: SettlementUnresolved fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_x402_unresolved_settlements', values: 1+0x60 }
    promql_expr_test:
      - expr: ALERTS{alertname="SettlementUnresolved"}
        eval_time: 50m
        exp_samples:
          - labels: 'ALERTS{alertname="SettlementUnresolved", alertstate="firing", severity="page", owner="payments-ledger"}'
            value: 1
  - name: SettlementUnresolved stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_x402_unresolved_settlements', values: 1+0x20 0+0x40 }
    promql_expr_test:
      - expr: ALERTS{alertname="SettlementUnresolved"}
        eval_time: 50m
        exp_samples: []
  - name: PaymentReversed fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_payments_reversed_total', values: 0 0 0 1 1 1 }
    promql_expr_test:
      - expr: ALERTS{alertname="PaymentReversed"}
        eval_time: 5m
        exp_samples:
          - labels: 'ALERTS{alertname="PaymentReversed", alertstate="firing", severity="ticket", owner="payments-ledger"}'
            value: 1
  - name: PaymentReversed stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_payments_reversed_total', values: 1+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="PaymentReversed"}
        eval_time: 5m
        exp_samples: []
  - name: ChainRpcFailing fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_chain_rpc_failures_total', values: 0+12x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="ChainRpcFailing"}
        eval_time: 15m
        exp_samples:
          - labels: 'ALERTS{alertname="ChainRpcFailing", alertstate="firing", severity="page", owner="payments-ledger"}'
            value: 1
  - name: ChainRpcFailing stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_chain_rpc_failures_total', values: 0+1x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="ChainRpcFailing"}
        eval_time: 15m
        exp_samples: []
  - name: ArrivalsBehind fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_arrivals_blocks_behind', values: 5000+0x50 }
    promql_expr_test:
      - expr: ALERTS{alertname="ArrivalsBehind"}
        eval_time: 40m
        exp_samples:
          - labels: 'ALERTS{alertname="ArrivalsBehind", alertstate="firing", severity="ticket", owner="payments-ledger"}'
            value: 1
  - name: ArrivalsBehind stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_arrivals_blocks_behind', values: 5000-200x24 0+0x25 }
    promql_expr_test:
      - expr: ALERTS{alertname="ArrivalsBehind"}
        eval_time: 40m
        exp_samples: []
  - name: FacilitatorFailing fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_facilitator_failures_total{operation="verify"}', values: 0+1x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="FacilitatorFailing"}
        eval_time: 15m
        exp_samples:
          - labels: 'ALERTS{alertname="FacilitatorFailing", alertstate="firing", severity="page", owner="payments-ledger"}'
            value: 1
  - name: FacilitatorFailing stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_facilitator_failures_total{operation="verify"}', values: 0+0x10 1+0x10 }
    promql_expr_test:
      - expr: ALERTS{alertname="FacilitatorFailing"}
        eval_time: 15m
        exp_samples: []
  - name: SanctionsListAgeing fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_sanctions_list_age_seconds', values: 110000+60x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="SanctionsListAgeing"}
        eval_time: 15m
        exp_samples:
          - labels: 'ALERTS{alertname="SanctionsListAgeing", alertstate="firing", severity="page", owner="payments-ledger"}'
            value: 1
  - name: SanctionsListAgeing stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_sanctions_list_age_seconds', values: 86400+60x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="SanctionsListAgeing"}
        eval_time: 15m
        exp_samples: []
  - name: PauseLeftOn fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_pauses{kind="route"}', values: 1+0x400 }
    promql_expr_test:
      - expr: ALERTS{alertname="PauseLeftOn"}
        eval_time: 390m
        exp_samples:
          - labels: 'ALERTS{alertname="PauseLeftOn", alertstate="firing", severity="ticket", owner="payments-ledger"}'
            value: 1
  - name: PauseLeftOn stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_pauses{kind="route"}', values: 1+0x100 0+0x300 }
    promql_expr_test:
      - expr: ALERTS{alertname="PauseLeftOn"}
        eval_time: 390m
        exp_samples: []
  - name: SourceStale fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_source_age_seconds{source="litellm"}', values: 4000+60x30 }
      - { series: 'fairfeed_source_max_age_seconds{source="litellm"}', values: 3600+0x30 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourceStale"}
        eval_time: 20m
        exp_samples:
          - labels: 'ALERTS{alertname="SourceStale", alertstate="firing", severity="ticket", owner="ingestion", source="litellm"}'
            value: 1
  - name: SourceStale stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_source_age_seconds{source="litellm"}', values: 100+60x30 }
      - { series: 'fairfeed_source_max_age_seconds{source="litellm"}', values: 3600+0x30 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourceStale"}
        eval_time: 20m
        exp_samples: []
  - name: SourcePartial fires
    interval: 5m
    input_series:
      - { series: 'fairfeed_captures_total{source="job-boards", outcome="partial"}', values: 0+1x400 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourcePartial"}
        eval_time: 28h
        exp_samples:
          - labels: 'ALERTS{alertname="SourcePartial", alertstate="firing", severity="ticket", owner="ingestion", source="job-boards"}'
            value: 1
  - name: SourcePartial stays quiet
    interval: 5m
    input_series:
      - { series: 'fairfeed_captures_total{source="job-boards", outcome="partial"}', values: 0+1x400 }
      - { series: 'fairfeed_captures_total{source="job-boards", outcome="ok"}', values: 0+1x400 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourcePartial"}
        eval_time: 28h
        exp_samples: []
  - name: SourcesQueued fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_sources_oldest_due_seconds', values: 1800+60x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourcesQueued"}
        eval_time: 15m
        exp_samples:
          - labels: 'ALERTS{alertname="SourcesQueued", alertstate="firing", severity="page", owner="ingestion"}'
            value: 1
  - name: SourcesQueued stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_sources_oldest_due_seconds', values: 0+60x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourcesQueued"}
        eval_time: 15m
        exp_samples: []
  - name: EngineBlocked fires
    interval: 1m
    input_series:
      - { series: 'nodejs_eventloop_lag_p99_seconds{service="verdict-engine"}', values: 0.9+0x30 }
    promql_expr_test:
      - expr: ALERTS{alertname="EngineBlocked"}
        eval_time: 20m
        exp_samples:
          - labels: 'ALERTS{alertname="EngineBlocked", alertstate="firing", severity="ticket", owner="verdict-engine"}'
            value: 1
  - name: EngineBlocked stays quiet
    interval: 1m
    input_series:
      - { series: 'nodejs_eventloop_lag_p99_seconds{service="verdict-engine"}', values: 0.02+0x30 }
    promql_expr_test:
      - expr: ALERTS{alertname="EngineBlocked"}
        eval_time: 20m
        exp_samples: []
  - name: WebhooksQueued fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_webhook_oldest_due_seconds', values: 600+60x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="WebhooksQueued"}
        eval_time: 15m
        exp_samples:
          - labels: 'ALERTS{alertname="WebhooksQueued", alertstate="firing", severity="page", owner="watch-dispatcher"}'
            value: 1
  - name: WebhooksQueued stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_webhook_oldest_due_seconds', values: 2+0x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="WebhooksQueued"}
        eval_time: 15m
        exp_samples: []
  - name: MatchingBehind fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_watch_unmatched_captures', values: 11+1x30 }
    promql_expr_test:
      - expr: ALERTS{alertname="MatchingBehind"}
        eval_time: 20m
        exp_samples:
          - labels: 'ALERTS{alertname="MatchingBehind", alertstate="firing", severity="page", owner="watch-dispatcher"}'
            value: 1
  - name: MatchingBehind stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_watch_unmatched_captures', values: 1+0x30 }
    promql_expr_test:
      - expr: ALERTS{alertname="MatchingBehind"}
        eval_time: 20m
        exp_samples: []
  - name: WitnessSawAnotherLog fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_witness_requests_total{outcome="fork"}', values: 0+6x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="WitnessSawAnotherLog"}
        eval_time: 10m
        exp_samples:
          - labels: 'ALERTS{alertname="WitnessSawAnotherLog", alertstate="firing", severity="page", owner="receipts-signer"}'
            value: 1
  - name: WitnessSawAnotherLog stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_witness_requests_total{outcome="failed"}', values: 0+6x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="WitnessSawAnotherLog"}
        eval_time: 10m
        exp_samples: []
  - name: ReceiptLogNotAdvancing fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_receipt_log_caught_up_timestamp_seconds', values: 0+0x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="ReceiptLogNotAdvancing"}
        eval_time: 10m
        exp_samples:
          - labels: 'ALERTS{alertname="ReceiptLogNotAdvancing", alertstate="firing", severity="page", owner="receipts-signer"}'
            value: 1
  - name: ReceiptLogNotAdvancing stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_receipt_log_caught_up_timestamp_seconds', values: 0+60x20 }
    promql_expr_test:
      - expr: ALERTS{alertname="ReceiptLogNotAdvancing"}
        eval_time: 10m
        exp_samples: []
  - name: PostgresUnreachable fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_server_up{server="postgres",service="ingestion"}', values: 0+0x60 }
    promql_expr_test:
      - expr: ALERTS{alertname="PostgresUnreachable"}
        eval_time: 60m
        exp_samples:
          - labels: 'ALERTS{alertname="PostgresUnreachable", alertstate="firing", severity="page", owner="ingestion", service="ingestion"}'
            value: 1
  - name: PostgresUnreachable stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_server_up{server="postgres",service="ingestion"}', values: 1+0x58 0 1 }
    promql_expr_test:
      - expr: ALERTS{alertname="PostgresUnreachable"}
        eval_time: 60m
        exp_samples: []
  - name: RedisUnreachable fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_server_up{server="redis",service="ingestion"}', values: 0+0x60 }
    promql_expr_test:
      - expr: ALERTS{alertname="RedisUnreachable"}
        eval_time: 60m
        exp_samples:
          - labels: 'ALERTS{alertname="RedisUnreachable", alertstate="firing", severity="page", owner="ingestion", service="ingestion"}'
            value: 1
  - name: RedisUnreachable stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_server_up{server="redis",service="ingestion"}', values: 1+0x58 0 1 }
    promql_expr_test:
      - expr: ALERTS{alertname="RedisUnreachable"}
        eval_time: 60m
        exp_samples: []
  - name: SourceFailing fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_source_failures{source="cisa-kev"}', values: 3+0x60 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourceFailing"}
        eval_time: 60m
        exp_samples:
          - labels: 'ALERTS{alertname="SourceFailing", alertstate="firing", severity="ticket", owner="ingestion", source="cisa-kev"}'
            value: 1
  - name: SourceFailing stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_source_failures{source="cisa-kev"}', values: 2+0x60 }
    promql_expr_test:
      - expr: ALERTS{alertname="SourceFailing"}
        eval_time: 60m
        exp_samples: []
  - name: DatabaseFilling fires
    interval: 1m
    input_series:
      - { series: 'fairfeed_database_bytes', values: 1000+10x60 }
      - { series: 'fairfeed_database_disk_bytes', values: 50000+0x60 }
    promql_expr_test:
      - expr: ALERTS{alertname="DatabaseFilling"}
        eval_time: 60m
        exp_samples:
          - labels: 'ALERTS{alertname="DatabaseFilling", alertstate="firing", severity="ticket", owner="payments-ledger"}'
            value: 1
  - name: DatabaseFilling stays quiet
    interval: 1m
    input_series:
      - { series: 'fairfeed_database_bytes', values: 39000+0x60 }
      - { series: 'fairfeed_database_disk_bytes', values: 50000+0x60 }
    promql_expr_test:
      - expr: ALERTS{alertname="DatabaseFilling"}
        eval_time: 60m
        exp_samples: []
