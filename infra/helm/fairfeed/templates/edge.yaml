{{- if hasKey (include "fairfeed.services" . | fromYaml) "gateway" }}
{{- $gateway := list . "gateway" }}
apiVersion: v1
kind: Service
metadata: {{- include "fairfeed.metadata" $gateway | nindent 2 }}
spec:
  selector: {{- include "fairfeed.selector" $gateway | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
{{- with and .Values.ingress.enabled .Values.ingress }}
{{- $host := (urlParse $.Values.settings.PUBLIC_URL).hostname }}
{{- $_ := required "Set settings.TRUSTED_PROXIES to the ingress controller's range, or all buyers share one rate limit." $.Values.settings.TRUSTED_PROXIES }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {{- include "fairfeed.metadata" $gateway | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ required "Set ingress.tlsSecret: bearer tokens must not travel in the clear." .tlsSecret }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ include "fairfeed.name" $gateway }}, port: { name: http } }
{{- end }}
{{- end }}
