groups:
  - name: fairfeed-payments-ledger
    rules:
      - alert: BooksOutOfBalance
        expr: max by (namespace) (fairfeed_books_breaches) > 0
        labels: { severity: page, owner: payments-ledger }
        annotations:
          summary: An audit found a discrepancy in the books.
          runbook_url: docs/runbooks/payments-ledger.md#booksoutofbalance
      - alert: BooksNotAudited
        expr: time() - max by (namespace) (fairfeed_books_audited_timestamp_seconds) > 26 * 3600
        for: 1h
        labels: { severity: ticket, owner: payments-ledger }
        annotations:
          summary: No audit of the books has finished for a day.
          runbook_url: docs/runbooks/payments-ledger.md#booksnotaudited
      - alert: HoldsExpiring
        expr: sum by (namespace) (increase(fairfeed_holds_expired_total[15m])) > 10
        for: 5m
        labels: { severity: ticket, owner: payments-ledger }
        annotations:
          summary: Holds are expiring with no capture or release.
          runbook_url: docs/runbooks/payments-ledger.md#holdsexpiring
      - alert: SettlementUnresolved
        expr: max by (namespace) (fairfeed_x402_unresolved_settlements) > 0
        for: 45m
        labels: { severity: page, owner: payments-ledger }
        annotations:
          summary: The fate of an x402 payment has been unknown for 45 minutes.
          runbook_url: docs/runbooks/payments-ledger.md#settlementunresolved
      - alert: PaymentReversed
        expr: sum by (namespace) (increase(fairfeed_payments_reversed_total[1h])) > 0
        labels: { severity: ticket, owner: payments-ledger }
        annotations:
          summary: The chain dropped a payment that had bought credits.
          runbook_url: docs/runbooks/payments-ledger.md#paymentreversed
      - alert: ChainRpcFailing
        expr: sum by (namespace) (increase(fairfeed_chain_rpc_failures_total[5m])) > 10
        for: 5m
        labels: { severity: page, owner: payments-ledger }
        annotations:
          summary: No RPC in the list is answering.
          runbook_url: docs/runbooks/payments-ledger.md#chainrpcfailing
      - alert: ArrivalsBehind
        expr: max by (namespace) (fairfeed_arrivals_blocks_behind) > 1000
        for: 30m
        labels: { severity: ticket, owner: payments-ledger }
        annotations:
          summary: The search for transfers is far behind the chain.
          runbook_url: docs/runbooks/payments-ledger.md#arrivalsbehind
      - alert: FacilitatorFailing
        expr: sum by (namespace) (increase(fairfeed_facilitator_failures_total[10m])) > 3
        for: 5m
        labels: { severity: page, owner: payments-ledger }
        annotations:
          summary: The x402 facilitator is giving no verdicts.
          runbook_url: docs/runbooks/payments-ledger.md#facilitatorfailing
      - alert: SanctionsListAgeing
        expr: max by (namespace) (fairfeed_sanctions_list_age_seconds) > 30 * 3600
        for: 10m
        labels: { severity: page, owner: payments-ledger }
        annotations:
          summary: Payments stop when the sanctions list is 36 hours old.
          runbook_url: docs/runbooks/payments-ledger.md#sanctionslistageing
      - alert: PauseLeftOn
        expr: max by (namespace) (fairfeed_pauses) > 0
        for: 6h
        labels: { severity: ticket, owner: payments-ledger }
        annotations:
          summary: Something has been paused for 6 hours.
          runbook_url: docs/runbooks/payments-ledger.md#pauselefton
      - alert: DatabaseFilling
        expr: |
          (max by (namespace) (fairfeed_database_bytes) > 0.8 * (max by (namespace) (fairfeed_database_disk_bytes) > 0))
          or (max by (namespace) (predict_linear(fairfeed_database_bytes[1d], 7 * 86400)) > (max by (namespace) (fairfeed_database_disk_bytes) > 0))
        for: 30m
        labels: { severity: ticket, owner: payments-ledger }
        annotations:
          summary: Postgres's disk is nearly full, or will be within a week.
          runbook_url: docs/runbooks/payments-ledger.md#databasefilling
