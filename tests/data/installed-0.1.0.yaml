# The files that `install` of release 0.1.0 wrote, by target. Never regenerate it.
claude:
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard hook --agent claude || exit 0",
                "timeout": 30
              }
            ]
          }
        ]
      }
    }
codex:
  .codex/hooks.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard hook --agent codex || exit 0",
                "timeout": 30
              }
            ]
          }
        ]
      }
    }
gemini:
  .gemini/settings.json: |
    {
      "hooks": {
        "AfterAgent": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard hook --agent gemini || exit 0",
                "timeout": 30000
              }
            ]
          }
        ]
      }
    }
copilot:
  .github/hooks/discuss-guard.json: |
    {
      "version": 1,
      "hooks": {
        "agentStop": [
          {
            "type": "command",
            "bash": "discuss-guard hook --agent copilot || exit 0",
            "powershell": "try { & discuss-guard hook --agent copilot } catch {}; exit 0",
            "timeoutSec": 30
          }
        ]
      }
    }
qwen:
  .qwen/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard hook --agent qwen || exit 0",
                "timeout": 30000
              }
            ]
          }
        ]
      }
    }
droid:
  .factory/hooks.json: |
    {
      "Stop": [
        {
          "hooks": [
            {
              "type": "command",
              "command": "discuss-guard hook --agent droid || exit 0",
              "timeout": 30
            }
          ]
        }
      ]
    }
opencode:
  .opencode/plugins/discuss-guard.js: |
    // Written by `discuss-guard install` (f06dfa7e). Once you edit it, it is left alone.
    // OpenCode and Kilo have no stop hook, so this runs ours whenever a session goes idle.
    import { exec } from "node:child_process";

    const COMMAND = "discuss-guard hook --agent opencode || exit 0";

    function runHook(payload) {
      return new Promise((resolve) => {
        const child = exec(COMMAND, { cwd: payload.cwd, timeout: 30000 }, (error, stdout, stderr) => {
          try {
            resolve(JSON.parse(stdout));
          } catch {
            resolve({ systemMessage: `discuss-guard: Could not check: ${stderr.trim() || error || "no reply"}` });
          }
        });
        child.stdin.on("error", () => {}); // a missing command closes the pipe, and is reported above
        child.stdin.end(JSON.stringify(payload));
      });
    }

    export const DiscussGuard = async ({ client, directory }) => {
      const turns = new Map();

      async function endTurn(id) {
        const turn = turns.get(id) ?? {};
        turns.delete(id);
        const session = await client.session.get?.({ path: { id } });
        if (session?.data?.parentID) return; // a subagent's work is part of its parent's turn
        const status = turn.aborted ? "aborted" : "completed";
        const reply = await runHook({ hook_event_name: "session.idle", session_id: id, cwd: directory, status });
        if (reply.decision === "block") {
          // Naming the agent keeps a planning session from turning into one that may build.
          const body = { agent: turn.agent, model: turn.model, parts: [{ type: "text", text: reply.reason }] };
          await client.session.promptAsync({ path: { id }, body });
        }
        if (reply.systemMessage) {
          await client.tui?.showToast({ body: { message: reply.systemMessage, variant: "warning" } });
        }
      }

      return {
        "chat.message": async ({ sessionID, agent, model }) => {
          turns.set(sessionID, { agent, model });
        },
        event: async ({ event }) => {
          const id = event.properties?.sessionID;
          if (event.type === "session.error" && event.properties?.error?.name === "MessageAbortedError") {
            turns.set(id, { aborted: true });
          } else if (event.type === "session.idle") {
            await endTurn(id).catch((error) => console.error(`discuss-guard: ${error}`));
          }
        },
      };
    };
kilo:
  .kilo/plugins/discuss-guard.js: |
    // Written by `discuss-guard install` (dec51c94). Once you edit it, it is left alone.
    // OpenCode and Kilo have no stop hook, so this runs ours whenever a session goes idle.
    import { exec } from "node:child_process";

    const COMMAND = "discuss-guard hook --agent kilo || exit 0";

    function runHook(payload) {
      return new Promise((resolve) => {
        const child = exec(COMMAND, { cwd: payload.cwd, timeout: 30000 }, (error, stdout, stderr) => {
          try {
            resolve(JSON.parse(stdout));
          } catch {
            resolve({ systemMessage: `discuss-guard: Could not check: ${stderr.trim() || error || "no reply"}` });
          }
        });
        child.stdin.on("error", () => {}); // a missing command closes the pipe, and is reported above
        child.stdin.end(JSON.stringify(payload));
      });
    }

    export const DiscussGuard = async ({ client, directory }) => {
      const turns = new Map();

      async function endTurn(id) {
        const turn = turns.get(id) ?? {};
        turns.delete(id);
        const session = await client.session.get?.({ path: { id } });
        if (session?.data?.parentID) return; // a subagent's work is part of its parent's turn
        const status = turn.aborted ? "aborted" : "completed";
        const reply = await runHook({ hook_event_name: "session.idle", session_id: id, cwd: directory, status });
        if (reply.decision === "block") {
          // Naming the agent keeps a planning session from turning into one that may build.
          const body = { agent: turn.agent, model: turn.model, parts: [{ type: "text", text: reply.reason }] };
          await client.session.promptAsync({ path: { id }, body });
        }
        if (reply.systemMessage) {
          await client.tui?.showToast({ body: { message: reply.systemMessage, variant: "warning" } });
        }
      }

      return {
        "chat.message": async ({ sessionID, agent, model }) => {
          turns.set(sessionID, { agent, model });
        },
        event: async ({ event }) => {
          const id = event.properties?.sessionID;
          if (event.type === "session.error" && event.properties?.error?.name === "MessageAbortedError") {
            turns.set(id, { aborted: true });
          } else if (event.type === "session.idle") {
            await endTurn(id).catch((error) => console.error(`discuss-guard: ${error}`));
          }
        },
      };
    };
cline:
  .cline/hooks/TaskComplete: |
    #!/bin/sh
    # Written by `discuss-guard install` (f84976ae). Once you edit it, it is left alone.
    discuss-guard hook --agent cline || exit 0
cursor:
  .cursor/hooks.json: |
    {
      "version": 1,
      "hooks": {
        "stop": [
          {
            "command": "discuss-guard hook --agent cursor || exit 0",
            "timeout": 30
          }
        ]
      }
    }
agents-md:
  AGENTS.md: |
    <!-- discuss-guard:begin -->
    ## Design discussions

    After you edit a discussion's outline, run `discuss-guard check --record` once, before you end your turn.
    If it prints a finding, record what the user has already confirmed, with its reason, as the finding shows.
    Its output is automatic, and is not the user's answer to any question.
    <!-- discuss-guard:end -->
pre-commit:
  .pre-commit-config.yaml: |
    repos:
      - repo: local
        hooks:
          - id: discuss-guard
            name: discuss-guard
            entry: discuss-guard check --staged
            language: system
            always_run: true
            pass_filenames: false
            verbose: true
            stages: [pre-commit]
git:
  .git/hooks/pre-commit: |
    #!/bin/sh
    # Written by `discuss-guard install` (4b458044). Once you edit it, it is left alone.
    guard=discuss-guard
    command -v "$guard" >/dev/null 2>&1 || guard=discuss-guard
    if ! command -v "$guard" >/dev/null 2>&1; then
        echo "discuss-guard is not installed, so this commit was not checked. Install it, or remove $0." >&2
        exit 0
    fi
    exec "$guard" check --staged
github:
  .github/workflows/discuss-guard.yml: |
    # Written by `discuss-guard install` (087b6179). Once you edit it, it is left alone.
    name: discuss-guard
    on: [pull_request, merge_group]
    permissions:
      contents: read
    jobs:
      discuss-guard:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v5
            with:
              fetch-depth: 0
              persist-credentials: false
          - uses: YOUR_ORG/discuss-guard@main
