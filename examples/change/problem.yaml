name: Change
license: unknown
limits:
  memory: 256
