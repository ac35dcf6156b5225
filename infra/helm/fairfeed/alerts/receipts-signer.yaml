groups:
  - name: fairfeed-receipts-signer
    rules:
      - alert: ReceiptLogNotAdvancing
        expr: time() - max by (namespace) (fairfeed_receipt_log_caught_up_timestamp_seconds) > 120
        for: 3m
        labels: { severity: page, owner: receipts-signer }
        annotations:
          summary: Charged receipts are not reaching the public log.
          runbook_url: docs/runbooks/receipts-signer.md#receiptlognotadvancing
      - alert: WitnessSawAnotherLog
        expr: sum by (namespace) (increase(fairfeed_witness_requests_total{outcome="fork"}[5m])) > 0
        labels: { severity: page, owner: receipts-signer }
        annotations:
          summary: A witness has cosigned a history that the log does not extend.
          runbook_url: docs/runbooks/receipts-signer.md#witnesssawanotherlog
