# The matchmaker, which may allocate servers and do nothing else. Put a proxy with TLS before its
# Service: whoever reads an answer can use its ticket.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: mana-matchmaker
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: mana-matchmaker
rules:
  - apiGroups: [allocation.agones.dev]
    resources: [gameserverallocations]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: mana-matchmaker
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: mana-matchmaker}
subjects:
  - {kind: ServiceAccount, name: mana-matchmaker}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mana-matchmaker
spec:
  replicas: 2
  selector:
    matchLabels: {app: mana-matchmaker}
  template:
    metadata:
      labels: {app: mana-matchmaker}
    spec:
      serviceAccountName: mana-matchmaker
      securityContext: {fsGroup: 65532}
      containers:
        - name: matchmaker
          image: registry.example.com/mana-matchmaker:latest
          args: [--bind=0.0.0.0, --port=8000, --fleet=mana, --key=/issuer/secret]
          readinessProbe:
            tcpSocket: {port: 8000}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: issuer, mountPath: /issuer, readOnly: true}
      volumes:
        - name: issuer
          secret: {secretName: mana-issuer, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: mana-matchmaker
spec:
  selector: {app: mana-matchmaker}
  ports:
    - {port: 80, targetPort: 8000}
