problem_format_version: 2025-09
type: pass-fail
name: "Doubling"
uuid: cb3021b2-74fc-494f-9da2-2449725d197e
license: unknown
limits:
  time_limit: 2.0
  memory: 256
  output: 8
