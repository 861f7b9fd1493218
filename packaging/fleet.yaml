# Welkin servers under Agones. Push the image from Dockerfile to your registry and name it below.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: welkin
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27015
          protocol: UDP
      health:
        initialDelaySeconds: 15
      template:
        spec:
          containers:
            - name: welkin
              image: welkin-server:latest
              args: [outpost]
              resources:
                requests: {cpu: 250m, memory: 256Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
