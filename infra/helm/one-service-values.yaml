# One team's release of its own service, with invented names. Another release runs the migrations and the fleet's alerts.
defaults: { enabled: false }
migrations: { enabled: false }
cli: { enabled: false }
monitoring: { fleetAlerts: false, dashboards: false }

services:
  receipts-signer:
    enabled: true
    image: { tag: 0.1.0 }
    serviceAccountName: signer
    priorityClassName: payments
    podLabels: { team: receipts }
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
            - matchExpressions: [{ key: pool, operator: In, values: [keys] }]
    extraVolumes: [{ name: scratch, emptyDir: {} }]
    extraVolumeMounts: [{ name: scratch, mountPath: /scratch }]
