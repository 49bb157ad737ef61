# A discussion as `decide`, `ack` and the stop hook of release 0.2.0 left it. Never regenerate it.
.discuss/.snapshot.yaml: |
  # Local state, written by discuss-guard. Settings belong in .discuss-guard.yaml.
  version: 1
  config:
    stale_threshold: 3
  discussions:
    "2026-01-30/cache-design":
      outline: {mtime: 1798281861.3644958, change_count: 2, digest: "6ffb05fa40378ca3"}
      decisions:
      - {name: "D01-storage.md", mtime: 1798281860.961857, digest: "dd601aaf1641eb7f", last_updated_round: 2}
      notes:
      - {name: "acknowledged.md", mtime: 1798281861.1170888, digest: "2d0f0da9194aa170", last_updated_round: 2}
      round: 4
      past: ["4f9c24d6692ca69a 0 0 0", "81b076739f55d6ec 0 0 0", "62773eb8cc1b9b78 1 0 0"]
  # end
.discuss/2026-01-30/cache-design/decisions/D01-storage.md: |
  # Storage

  - Status: Confirmed
  - Date: 2026-12-26

  ## Decision

  - Use Redis
  - Keys start with the tenant id

  ## Why

  We already run it
.discuss/2026-01-30/cache-design/notes/acknowledged.md: |
  # Acknowledged

  - 2026-12-26: Facts, not decisions
    - It runs on Linux
    - The café stays open
.discuss/2026-01-30/cache-design/outline.md: |
  # Cache design

  ## Confirmed

  - Use Redis ([D01](decisions/D01-storage.md))
  - Keys start with the `tenant` id ([D01](decisions/D01-storage.md))
  - It runs on Linux
  - The café stays open
  - Encrypt at rest

  ## Pending

  - Which region?
  - How large?
