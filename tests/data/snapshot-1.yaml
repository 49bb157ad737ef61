# Local state, written by discuss-guard. Settings belong in .discuss-guard.yaml.
version: 1
config:
  stale_threshold: 3
discussions:
  "2026-01-30/cache-design":
    outline: {mtime: 1798203951.8800137, change_count: 2, digest: "9dca2da340073891"}
    decisions:
    - {name: "D01-a.md", mtime: 1798203951.5800138, digest: "20fe89569db43f7c", last_updated_round: 1}
    notes:
    - {name: "notes.md", mtime: 1798203951.7240138, digest: "76083e1d51940e06", last_updated_round: 2, at_top: true}
    round: 4
    item_sets: ["ca234c55"]
    baseline_size: 1
    past: ["bcc7ec1317d2bce0 0 0 1", "a6c7929f79625929 0 0 1", "d3a8868956bfe55a 1 0 1"]
# end
