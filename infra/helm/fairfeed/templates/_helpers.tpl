{{/* Those that take (list $ name) are about one component: a service, `cli` or `migrations`. */}}

{{- define "fairfeed.release" -}}
app.kubernetes.io/name: fairfeed
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "fairfeed.selector" -}}
{{ include "fairfeed.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "fairfeed.name" -}}
{{ (first .).Release.Name }}-{{ last . }}
{{- end }}

{{- define "fairfeed.metadata" -}}
name: {{ include "fairfeed.name" . }}
labels:
  {{- include "fairfeed.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{/* The next three take (list $ name values), with the defaults already laid under the component's values. */}}

{{- define "fairfeed.container" -}}
{{- $root := first . -}}
{{- $own := last . -}}
{{- $tag := $own.image.tag | default $root.Values.image.tag | default $root.Chart.AppVersion -}}
image: {{ $root.Values.image.repository }}/{{ index . 1 }}{{ with $own.image.digest }}@{{ . }}{{ else }}:{{ $tag }}{{ end }}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- if $own.curatedConfigMap }}
  - { name: curated, mountPath: /curated, readOnly: true }
  {{- end }}
  {{- if $root.Values.privateCa.configMap }}
  - { name: private-ca, mountPath: /private-ca, readOnly: true }
  {{- end }}
  {{- range $own.extraVolumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{- define "fairfeed.podMetadata" -}}
labels: {{ merge (include "fairfeed.selector" (initial .) | fromYaml) (last .).podLabels | toJson }}
annotations: {{ toJson (last .).podAnnotations }}
{{- end }}

{{- define "fairfeed.pod" -}}
{{- $root := first . -}}
{{- $own := last . -}}
automountServiceAccountToken: false
enableServiceLinks: false
imagePullSecrets: {{ toJson $root.Values.image.pullSecrets }}
{{- with $own.serviceAccountName }}
serviceAccountName: {{ quote . }}
{{- end }}
{{- with $own.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
nodeSelector: {{ toJson $own.nodeSelector }}
tolerations: {{ toJson $own.tolerations }}
affinity: {{ toJson $own.affinity }}
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
volumes:
  - { name: tmp, emptyDir: { sizeLimit: 2Gi } }
  {{- with $own.curatedConfigMap }}
  - { name: curated, configMap: { name: {{ quote . }} } }
  {{- end }}
  {{- with $root.Values.privateCa.configMap }}
  - { name: private-ca, configMap: { name: {{ quote . }} } }
  {{- end }}
  {{- range $own.extraVolumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* An item of `env`, or nothing. */}}
{{- define "fairfeed.trustPrivateCa" -}}
{{- if .Values.privateCa.configMap -}}
- { name: NODE_EXTRA_CA_CERTS, value: {{ print "/private-ca/" .Values.privateCa.key | quote }} }
{{- end }}
{{- end }}

{{/* The services that are enabled, with the defaults laid under them, as YAML. */}}
{{- define "fairfeed.services" -}}
{{- $services := dict }}
{{- range $name, $own := .Values.services }}
{{- $service := mergeOverwrite (deepCopy $.Values.defaults) $own }}
{{- if $service.enabled }}{{ $_ := set $services $name $service }}{{ end }}
{{- end }}
{{- toYaml $services }}
{{- end }}

{{/* The values of `cli` or `migrations`. A sidecar that an annotation or a label asks for would keep a Job from ending, so they take neither. */}}
{{- define "fairfeed.commandLine" -}}
{{- $shared := omit (first .).Values.defaults "podAnnotations" "podLabels" | deepCopy }}
{{- mergeOverwrite (dict "podAnnotations" dict "podLabels" dict) $shared (get (first .).Values (last .)) | toYaml }}
{{- end }}
