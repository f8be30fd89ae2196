# mana's servers on Agones. docs/hosting.md says how to make the images and the Secret.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: mana
spec:
  replicas: 2
  template:
    spec:
      ports:
        - {name: game, portPolicy: Dynamic, containerPort: 7777, protocol: UDP}
      health: {initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 3}
      counters:
        players: {count: 0, capacity: 16}
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9464"
        spec:
          containers:
            - name: mana
              image: registry.example.com/mana:latest
              args:
                - server
                - --agones
                - --bind=*
                - --port=7777
                - --metrics=9464
                - --metrics-bind=*
                - --issuer=$(ISSUER)
                - --max-players=16
                - --idle=120
                - --save=/saves/$(POD).save
              env:
                - name: ISSUER
                  valueFrom:
                    secretKeyRef: {name: mana-issuer, key: public}
                - name: POD
                  valueFrom:
                    fieldRef: {fieldPath: metadata.name}
              # The cluster's own port: only those of the GameServer above are opened on the node.
              ports:
                - {name: metrics, containerPort: 9464}
              # No limit on CPU, because a throttled container misses ticks.
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {memory: 256Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: saves, mountPath: /saves}
          volumes:
            # This goes with the pod. To keep the saves, name a ReadWriteMany claim here.
            - {name: saves, emptyDir: {}}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: mana
spec:
  fleetName: mana
  # Two servers stand ready, however many are in use.
  policy:
    type: Buffer
    buffer: {bufferSize: 2, minReplicas: 2, maxReplicas: 100}
