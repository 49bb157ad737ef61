# A discussion and ADRs as `decide`, `ack` and the stop hook of release 0.3.0 left them. Never regenerate it.
.discuss/.snapshot.yaml: |
  # Local state, written by discuss-guard. Settings belong in .discuss-guard.yaml.
  version: 1
  config:
    stale_threshold: 3
  discussions:
    "2026-01-30/cache-design":
      outline: {mtime: 1798526149.8918936, change_count: 2, digest: "4ae8fcb74e1c0bc0"}
      decisions:
      - {name: "D01-calls.md", mtime: 1798526147.7158139, digest: "e60da8143c595c49", last_updated_round: 2}
      - {name: "D02-retry-8-times.md", mtime: 1798526147.993824, digest: "3807ac334fa59890", last_updated_round: 2}
      - {name: "D03-use-redis.md", mtime: 1798526148.5480223, digest: "612b977703db2f5a", last_updated_round: 2}
      - {name: "D04-use-postgres.md", mtime: 1798526148.5466473, digest: "2b6ab729e1abf3db", last_updated_round: 2}
      notes:
      - {name: "acknowledged.md", mtime: 1798526149.5927396, digest: "24b180454ca7f3a9", last_updated_round: 2}
      round: 4
      past: ["4fd28bcb1080fb78 0 0 0", "bc87d9e1dde31988 0 0 0", "b3114f11417574ba 1 0 0"]
  # end
.discuss/2026-01-30/cache-design/decisions/D01-calls.md: |
  # Calls

  - Status: Partly superseded by [D02](D02-retry-8-times.md)
  - Date: 2026-12-29
  - Applies to: `src/cache/**`

  ## Decision

  - Retry 3 times (superseded by [D02](D02-retry-8-times.md))
  - Time out after 5 seconds

    Also for writes

  ## Why

  The network is flaky
.discuss/2026-01-30/cache-design/decisions/D02-retry-8-times.md: |
  # Retry 8 times

  - Status: Confirmed
  - Date: 2026-12-29
  - Supersedes: [D01](D01-calls.md)

  ## Decision

  - Retry 8 times

  ## Why

  Three were too few

  2026-12-29: Reports are an exception
.discuss/2026-01-30/cache-design/decisions/D03-use-redis.md: |
  # Use Redis

  - Status: Superseded by [D04](D04-use-postgres.md)
  - Date: 2026-12-29

  ## Decision

  - Use Redis

  ## Why

  We already run it
.discuss/2026-01-30/cache-design/decisions/D04-use-postgres.md: |
  # Use Postgres

  - Status: Confirmed
  - Date: 2026-12-29
  - Supersedes: [D03](D03-use-redis.md)

  ## Decision

  - Use Postgres

  ## Why

  One store less
.discuss/2026-01-30/cache-design/notes/acknowledged.md: |
  # Acknowledged

  - 2026-12-29 (only the items below): A fact
    - It runs on Linux
.discuss/2026-01-30/cache-design/outline.md: |
  # Cache design

  ## Confirmed

  - Retry 8 times ([D02](decisions/D02-retry-8-times.md))
  - Time out after 5 seconds ([D01](decisions/D01-calls.md))
    - Also for writes
  - It runs on Linux
  - Encrypt at rest
  - Use Postgres ([D04](decisions/D04-use-postgres.md))

  ## Open

  - How large?
  - Who owns it?
  - When?
docs/adr/0001-log-as-json.md: |
  # 1. Log as JSON

  Date: 2026-12-29

  Applies to: `src/log.py`

  ## Status

  Superseded by [2. Log as text](0002-log-as-text.md)

  ## Why

  Machines read it
docs/adr/0002-log-as-text.md: |
  # 2. Log as text

  Date: 2026-12-29

  Applies to: `src/log.py`

  ## Status

  Accepted

  Supersedes [1. Log as JSON](0001-log-as-json.md)

  ## Why

  People read it
