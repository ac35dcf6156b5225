groups:
  - name: fairfeed-ingestion
    rules:
      # For the autoscaler. Each replica reports the whole queue.
      - record: fairfeed:sources_due:max
        expr: max by (namespace) (fairfeed_sources_due)
      - alert: SourceStale
        expr: max by (namespace, source) (fairfeed_source_age_seconds) > max by (namespace, source) (fairfeed_source_max_age_seconds)
        for: 15m
        labels: { severity: ticket, owner: ingestion }
        annotations:
          summary: A source's data is past its freshness limit.
          runbook_url: docs/runbooks/ingestion.md#sourcestale
      - alert: SourcesQueued
        expr: max by (namespace) (fairfeed_sources_oldest_due_seconds) > 1800
        for: 10m
        labels: { severity: page, owner: ingestion }
        annotations:
          summary: A source has been due for over half an hour.
          runbook_url: docs/runbooks/ingestion.md#sourcesqueued
      # A partial run renews most of a source, so a page that stays broken would otherwise go unseen.
      - alert: SourcePartial
        expr: |
          sum by (namespace, source) (increase(fairfeed_captures_total{outcome="partial"}[26h])) > 0
          unless sum by (namespace, source) (increase(fairfeed_captures_total{outcome="ok"}[26h])) > 0
        for: 26h
        labels: { severity: ticket, owner: ingestion }
        annotations:
          summary: For over a day, no run of a source has read all of it.
          runbook_url: docs/runbooks/ingestion.md#sourcepartial
      - alert: SourceFailing
        expr: max by (namespace, source) (fairfeed_source_failures) >= 3
        for: 1m
        labels: { severity: ticket, owner: ingestion }
        annotations:
          summary: A source has failed three runs in a row.
          runbook_url: docs/runbooks/ingestion.md#sourcefailing
