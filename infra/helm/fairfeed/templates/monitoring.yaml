{{- if .Values.monitoring.prometheusOperator }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ .Release.Name }}
  labels: {{ toJson .Values.monitoring.labels }}
spec:
  selector:
    matchLabels: {{- include "fairfeed.release" . | nindent 6 }}
  podMetricsEndpoints:
    - port: admin
      relabelings:
        - { targetLabel: job, replacement: fairfeed }
        - { targetLabel: service, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component] }
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ .Release.Name }}
  labels: {{ toJson .Values.monitoring.labels }}
spec:
  groups:
    {{- $owners := include "fairfeed.services" . | fromYaml | keys }}
    {{- if .Values.monitoring.fleetAlerts }}{{ $owners = append $owners "fleet" }}{{ end }}
    {{- range sortAlpha $owners }}
    {{- $rules := $.Files.Get (printf "alerts/%s.yaml" .) | replace "docs/runbooks" (print $.Values.monitoring.docsUrl "/runbooks") }}
    {{- (fromYaml $rules).groups | toYaml | nindent 4 }}
    {{- end }}
{{- end }}
{{- if .Values.monitoring.dashboards }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-dashboards
  labels: { grafana_dashboard: '1' }
data: {{- (.Files.Glob "dashboards/*.json").AsConfig | nindent 2 }}
{{- end }}
