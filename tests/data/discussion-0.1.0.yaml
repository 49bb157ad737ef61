# A discussion as `decide`, `ack` and the stop hook of release 0.1.0 left it. Never regenerate it.
.discuss/.snapshot.yaml: |
  # Local state, written by discuss-guard. Settings belong in .discuss-guard.yaml.
  version: 1
  config:
    stale_threshold: 3
  discussions:
    "2026-01-30/cache-design":
      outline: {mtime: 1798534036.6205602, change_count: 2, digest: "68cede5dbbad23f4"}
      decisions:
      - {name: "D01-use-redis.md", mtime: 1798534035.9073672, digest: "8cc21a3a97e958b4", last_updated_round: 1}
      notes:
      - {name: "acknowledged.md", mtime: 1798534036.3306954, digest: "0f2c38819c5ba724", last_updated_round: 2}
      round: 4
      item_sets: ["7102b144 d5e556fe", "", "d5e556fe"]
      baseline_size: 2
      past: ["29317e0cd744bf15 0 1 0", "99bee3346f13b9f4 0 2 1", "8fa1a868b7c55a24 1 2 1", "0de9e1987126e287 0 0 2", "c76b1f9fa92a1c0b 1 0 2"]
  # end
.discuss/2026-01-30/cache-design/decisions/D01-use-redis.md: |
  # Use Redis

  Date: 2026-12-29

  ## Why

  We already run it
.discuss/2026-01-30/cache-design/notes/acknowledged.md: |
  # Acknowledged

  - 2026-12-29: Facts, not decisions
.discuss/2026-01-30/cache-design/outline.md: |
  # Cache design

  ## Confirmed

  - Use Redis
  - It runs on Linux
  - Encrypt at rest

  ## Pending

  - Which region?
