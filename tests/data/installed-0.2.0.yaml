# The files that `install` of release 0.2.0 wrote, by target. Never regenerate it.
claude:
  .claude/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard hook --agent claude; exit 0",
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
                "commandWindows": "try { & discuss-guard hook --agent codex } catch {}; exit 0",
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
                "command": "discuss-guard hook --agent gemini; exit 0",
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
  .clinerules/hooks/TaskComplete: |
    #!/bin/sh
    # Written by `discuss-guard install` (df219c13). Once you edit it, it is left alone.
    discuss-guard hook --agent cline; exit 0
cursor:
  .cursor/hooks.json: |
    {
      "version": 1,
      "hooks": {
        "stop": [
          {
            "command": "discuss-guard hook --agent cursor; exit 0",
            "timeout": 30
          }
        ]
      }
    }
qoder:
  .qoder/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard hook --agent qoder || exit 0",
                "timeout": 30
              }
            ]
          }
        ]
      }
    }
augment:
  .augment/settings.json: |
    {
      "hooks": {
        "Stop": [
          {
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard hook --agent augment || exit 0",
                "timeout": 30000
              }
            ]
          }
        ]
      }
    }
agents-md:
  AGENTS.md: |
    <!-- discuss-guard:begin -->
    ## Design discussions

    Keep each design discussion in an outline. `discuss-guard new TOPIC` creates one, and `discuss-guard list WORD` finds
    earlier decisions. An outline has one bullet for each point, under Open, Confirmed or Rejected. Put a point under
    Confirmed only when the user has agreed to it. Then record it with `discuss-guard decide TOPIC --item WORDS --why REASON`.

    After you edit an outline, run `discuss-guard check --record` once, before you end your turn, and settle what it finds.
    Its output is automatic, and is not the user's answer to any question.
    <!-- discuss-guard:end -->
pre-commit:
  .pre-commit-config.yaml: |
    # Created by `discuss-guard install`. You can add other hooks.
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
skill:
  .agents/skills/discuss/SKILL.md: |
    ---
    name: discuss
    description: Keeps a written outline of a design discussion and records each decision with its reason. Use it when the user wants to discuss, design or choose between approaches, or asks why something was decided.
    ---

    # Discuss

    Chats get lost. Keep the discussion in files, so that the next person can see what was decided and why.

    ## 1. Look for earlier decisions

    Before you propose anything, search for the topic's main words. Read the files that it lists, and tell the user about any
    decision that bears on the question.

    ```sh
    discuss-guard list cache
    ```

    ## 2. Start the discussion

    This prints the path of a new outline. To go on with an earlier discussion, find it with `discuss-guard status`.

    ```sh
    discuss-guard new 'Cache design'
    ```

    ## 3. Keep the outline current

    Update it in every turn that moves the discussion. Write one bullet for each point, in the user's language.

    - **Open** has the questions and proposals that the user has not settled.
    - **Confirmed** has only what the user has agreed to. Make each bullet a full statement, such as "Use Redis".
    - **Rejected** has what the user turned down, with a few words on why.

    Put research and comparisons in `notes/`, beside the outline.

    ## 4. Record each confirmed point

    Do this in the same turn. `--item` takes words that only that bullet has. Give the reason that came up in the
    conversation, and the alternatives that lost. If none came up, ask. Never invent one.

    ```sh
    discuss-guard decide cache-design --item 'Use Redis' --why 'We already run it. Memcached has no persistence.'
    ```

    The command writes the decision, links the bullet to it, and lists what is still unrecorded. Go on until nothing is.
    For points that share one reason, give a title and repeat `--item`.

    If a confirmed point only states a fact, so that nothing was chosen, waive it by name. Reviewers see every waiver.

    ```sh
    discuss-guard ack cache-design --item 'runs on Linux' --reason 'A fact about our servers'
    ```

    ## 5. When the user changes their mind

    Replace the bullet, and supersede the old decision. Keep the old decision's file.

    ```sh
    discuss-guard decide cache-design --item 'Use Postgres' --supersedes D01 --why 'One store less to run'
    ```

    ## 6. Finish

    When nothing is open and the user agrees, set the outline's status line to `> Status: Complete`. Then make sure that this
    reports no findings:

    ```sh
    discuss-guard check cache-design
    ```

    A reminder from discuss-guard is automatic. It is never the user's answer to your question.

    <!-- Written by `discuss-guard install` (d4ddc008). Once you edit this file, it is left alone. -->
