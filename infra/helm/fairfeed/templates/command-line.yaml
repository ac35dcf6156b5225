{{- $migrations := list . "migrations" }}
{{- $cli := list . "cli" }}
{{- $resources := dict "requests" (dict "cpu" "10m" "memory" "32Mi") "limits" (dict "memory" "384Mi") | toJson }}
{{- if .Values.migrations.enabled }}
{{- $own := include "fairfeed.commandLine" $migrations | fromYaml }}
apiVersion: batch/v1
kind: Job
metadata: {{- include "fairfeed.metadata" $migrations | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata: {{- include "fairfeed.podMetadata" (append $migrations $own) | nindent 6 }}
    spec:
      {{- include "fairfeed.pod" (append $migrations $own) | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "fairfeed.container" (append $cli $own) | nindent 10 }}
          args: [migrate]
          resources: {{ $resources }}
          envFrom:
            - secretRef: { name: {{ quote .Values.migrations.secret }} }
          env: {{- include "fairfeed.trustPrivateCa" . | nindent 12 }}
{{- end }}
{{- if .Values.cli.enabled }}
{{- $own := include "fairfeed.commandLine" $cli | fromYaml }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "fairfeed.metadata" $cli | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "fairfeed.selector" $cli | nindent 6 }}
  template:
    metadata: {{- include "fairfeed.podMetadata" (append $cli $own) | nindent 6 }}
    spec:
      {{- include "fairfeed.pod" (append $cli $own) | nindent 6 }}
      terminationGracePeriodSeconds: 1
      containers:
        - name: cli
          {{- include "fairfeed.container" (append $cli $own) | nindent 10 }}
          command: [sleep, infinity]
          resources: {{ $resources }}
          envFrom:
            - secretRef: { name: {{ quote .Values.cli.secret }} }
          env:
            - { name: PUBLIC_URL, value: {{ required "Set settings.PUBLIC_URL, which the command line calls." .Values.settings.PUBLIC_URL | quote }} }
            {{- include "fairfeed.trustPrivateCa" . | nindent 12 }}
{{- end }}
