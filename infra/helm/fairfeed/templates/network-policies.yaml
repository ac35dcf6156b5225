{{- with and .Values.networkPolicy.enabled .Values.networkPolicy }}
{{- $policy := . }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "fairfeed.metadata" (list $ "deny-by-default") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "fairfeed.release" $ | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
{{- $components := include "fairfeed.services" $ | fromYaml }}
{{- if $.Values.migrations.enabled }}{{ $_ := set $components "migrations" (dict "reaches" (list "postgres")) }}{{ end }}
{{- /* `fairfeed doctor` calls PUBLIC_URL, which may be a private address. */}}
{{- $anyHttps := list (dict "ports" (list (dict "port" 443))) }}
{{- if $.Values.cli.enabled }}{{ $_ := set $components "cli" (dict "reaches" (list "postgres" "nats") "extraEgress" $anyHttps) }}{{ end }}
{{- range $name, $component := $components }}
{{- $isService := hasKey $.Values.services $name }}
{{- $reaches := $component.reaches }}
{{- if and $isService $.Values.settings.OTEL_EXPORTER_OTLP_ENDPOINT }}{{ $reaches = append $reaches "collector" }}{{ end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "fairfeed.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "fairfeed.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if $isService }}
  ingress:
    - { ports: [{ port: admin }], from: {{ toJson $policy.metricsFrom }} }
    {{- if eq $name "gateway" }}
    - { ports: [{ port: http }], from: {{ toJson $policy.apiFrom }} }
    {{- end }}
  {{- end }}
  egress:
    {{- range $reaches }}
    {{- with get $policy . }}
    - { ports: [{ port: {{ .port }} }], to: {{ toJson .to }} }
    {{- else }}
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: '2000::/3' }
    {{- end }}
    {{- end }}
    {{- range $component.extraEgress }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
{{- end }}
