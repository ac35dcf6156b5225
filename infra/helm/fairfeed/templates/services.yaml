{{- range $name, $service := include "fairfeed.services" . | fromYaml }}
{{- $it := list $ $name }}
{{- $env := dict }}
{{- range concat $service.takes (list "SERVICE_NAME" "LOG_LEVEL" "OTEL_EXPORTER_OTLP_ENDPOINT") }}
{{- if get $.Values.settings . }}{{ $_ := set $env . (get $.Values.settings .) }}
{{- else if has . (list "PUBLIC_URL" "PAYMENT_WALLET" "X402_FACILITATOR_URL" "SELL_LICENCES") }}
{{- fail (printf "Set settings.%s, which %s needs." . $name) }}
{{- end }}
{{- end }}
{{- if $service.curatedConfigMap }}{{ $_ := set $env "CURATED_DIR" "/curated" }}{{ end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "fairfeed.metadata" $it | nindent 2 }}
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "fairfeed.selector" $it | nindent 6 }}
  template:
    metadata: {{- include "fairfeed.podMetadata" (append $it $service) | nindent 6 }}
    spec:
      {{- include "fairfeed.pod" (append $it $service) | nindent 6 }}
      # A drain ends within 28 s of DRAIN_DELAY_SECONDS. A gateway's may also wait 90 s for an x402 settlement.
      terminationGracePeriodSeconds: {{ add (ternary 120 30 (eq $name "gateway")) (get $service.env "DRAIN_DELAY_SECONDS" | float64 | ceil) }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "fairfeed.selector" $it | nindent 14 }}
        {{- end }}
      containers:
        - name: {{ $name }}
          {{- include "fairfeed.container" (append $it $service) | nindent 10 }}
          resources: {{ toJson $service.resources }}
          ports:
            - { name: admin, containerPort: 9090 }
            {{- if eq $name "gateway" }}
            - { name: http, containerPort: 8402 }
            {{- end }}
          envFrom:
            - secretRef: { name: {{ quote $service.secret }} }
          env:
            {{- include "fairfeed.trustPrivateCa" $ | nindent 12 }}
            {{- range $service.secretKeys }}
            - name: {{ . }}
              valueFrom:
                secretKeyRef: { name: {{ quote $service.secret }}, key: {{ . }} }
            {{- end }}
            {{- range $setting, $value := mergeOverwrite $env $service.env }}
            {{- /* Through JSON, so that a large number does not become 1e+06. */}}
            - name: {{ $setting }}
              value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
            {{- end }}
          # A pod that waits for Postgres or NATS is live, and not ready.
          startupProbe:
            httpGet: { path: /livez, port: admin }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /livez, port: admin }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 2
            timeoutSeconds: 2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "fairfeed.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "fairfeed.selector" $it | nindent 6 }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "fairfeed.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "fairfeed.name" $it }} }
  minReplicas: {{ $service.autoscaling.minReplicas }}
  maxReplicas: {{ $service.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $service.autoscaling.cpuPercent }} }
    {{- with and $.Values.queueMetrics $service.autoscaling.queue }}
    - type: External
      external:
        metric: { name: {{ quote .metric }} }
        target: { type: AverageValue, averageValue: {{ quote .perReplica }} }
    {{- end }}
{{- end }}
