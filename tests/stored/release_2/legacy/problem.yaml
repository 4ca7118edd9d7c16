name: "Doubling"
validation: custom
uuid: ad761314-6e75-45de-89de-2fa8992c3e9e
license: unknown
limits:
  time_multiplier: 2
  time_safety_margin: 1.5
  memory: 256
  output: 8
