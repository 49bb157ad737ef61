# The files that `install` of release 0.3.0 wrote, by target. Never regenerate it.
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
        ],
        "PostToolUse": [
          {
            "matcher": "Read|Edit|Write|NotebookEdit|Bash|PowerShell",
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard context --agent claude 2>${null-/dev/null}; exit 0",
                "timeout": 30
              }
            ]
          }
        ],
        "SessionStart": [
          {
            "matcher": "compact",
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard context --agent claude 2>${null-/dev/null}; exit 0",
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
        ],
        "PostToolUse": [
          {
            "matcher": "Bash|apply_patch",
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard context --agent codex 2>/dev/null || exit 0",
                "commandWindows": "try { & discuss-guard context --agent codex 2>$null } catch {}; exit 0",
                "timeout": 30
              }
            ]
          }
        ],
        "SessionStart": [
          {
            "matcher": "compact",
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard context --agent codex 2>/dev/null || exit 0",
                "commandWindows": "try { & discuss-guard context --agent codex 2>$null } catch {}; exit 0",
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
        ],
        "AfterTool": [
          {
            "matcher": "^(read_file|replace|write_file|run_shell_command)$",
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard context --agent gemini 2>${null-/dev/null}; exit 0",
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
        ],
        "postToolUse": [
          {
            "matcher": "view|edit|create|apply_patch|bash|powershell",
            "type": "command",
            "bash": "discuss-guard context --agent copilot 2>/dev/null || exit 0",
            "powershell": "try { & discuss-guard context --agent copilot 2>$null } catch {}; exit 0",
            "timeoutSec": 30
          }
        ],
        "preCompact": [
          {
            "type": "command",
            "bash": "discuss-guard context --agent copilot 2>/dev/null || exit 0",
            "powershell": "try { & discuss-guard context --agent copilot 2>$null } catch {}; exit 0",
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
        ],
        "PostToolUse": [
          {
            "matcher": "^(read_file|edit|write_file|run_shell_command)$",
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard context --agent qwen || echo {}",
                "timeout": 30000
              }
            ]
          }
        ],
        "SessionStart": [
          {
            "matcher": "compact",
            "hooks": [
              {
                "type": "command",
                "command": "discuss-guard context --agent qwen || echo {}",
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
      ],
      "PostToolUse": [
        {
          "matcher": "Read|Edit|Create|ApplyPatch|Execute",
          "hooks": [
            {
              "type": "command",
              "command": "discuss-guard context --agent droid || echo {}",
              "timeout": 30
            }
          ]
        }
      ]
    }
opencode:
  .opencode/plugins/discuss-guard.js: |
    // Written by `discuss-guard install` (81a2f08c). Once you edit it, it is left alone.
    // OpenCode and Kilo have no stop hook, so this runs ours whenever a session goes idle.
    // It also adds the context hook's note to the result of a tool that read or edited a file.
    import { exec } from "node:child_process";

    const COMMAND = "discuss-guard hook --agent opencode || exit 0";
    const CONTEXT_COMMAND = "discuss-guard context --agent opencode || echo {}";
    const FILE_TOOLS = ["read", "edit", "write", "apply_patch", "bash"];

    function runHook(command, payload) {
      return new Promise((resolve) => {
        const child = exec(command, { cwd: payload.cwd, timeout: 30000 }, (error, stdout, stderr) => {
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
        const reply = await runHook(COMMAND, { hook_event_name: "session.idle", session_id: id, cwd: directory, status });
        if (reply.decision === "block") {
          // Naming the agent keeps a planning session from turning into one that may build.
          const body = { agent: turn.agent, model: turn.model, parts: [{ type: "text", text: reply.reason }] };
          await client.session.promptAsync({ path: { id }, body });
        }
        if (reply.systemMessage) {
          await client.tui?.showToast({ body: { message: reply.systemMessage, variant: "warning" } });
        }
      }

      function runContextHook(event, id, fields) {
        return runHook(CONTEXT_COMMAND, { hook_event_name: event, session_id: id, cwd: directory, ...fields });
      }

      async function addNote({ tool, sessionID, args }, result) {
        if (!FILE_TOOLS.includes(tool) || typeof result.output !== "string") return;
        const { filePath, patchText, command, workdir } = args;
        const fields = { tool_input: { filePath, patchText, command, workdir } };
        const reply = await runContextHook("tool.execute.after", sessionID, fields);
        if (reply.additionalContext) result.output += `\n\n${reply.additionalContext}`;
      }

      return {
        // An exception here would take the place of the tool's result.
        "tool.execute.after": (call, result) => addNote(call, result).catch(() => {}),
        "chat.message": async ({ sessionID, agent, model }) => {
          turns.set(sessionID, { agent, model });
        },
        event: async ({ event }) => {
          const id = event.properties?.sessionID;
          if (event.type === "session.error" && event.properties?.error?.name === "MessageAbortedError") {
            turns.set(id, { aborted: true });
          } else if (event.type === "session.compacted") {
            await runContextHook(event.type, id).catch(() => {});
          } else if (event.type === "session.idle") {
            await endTurn(id).catch((error) => console.error(`discuss-guard: ${error}`));
          }
        },
      };
    };
kilo:
  .kilo/plugins/discuss-guard.js: |
    // Written by `discuss-guard install` (ba39c4e2). Once you edit it, it is left alone.
    // OpenCode and Kilo have no stop hook, so this runs ours whenever a session goes idle.
    // It also adds the context hook's note to the result of a tool that read or edited a file.
    import { exec } from "node:child_process";

    const COMMAND = "discuss-guard hook --agent kilo || exit 0";
    const CONTEXT_COMMAND = "discuss-guard context --agent kilo || echo {}";
    const FILE_TOOLS = ["read", "edit", "write", "apply_patch", "bash"];

    function runHook(command, payload) {
      return new Promise((resolve) => {
        const child = exec(command, { cwd: payload.cwd, timeout: 30000 }, (error, stdout, stderr) => {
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
        const reply = await runHook(COMMAND, { hook_event_name: "session.idle", session_id: id, cwd: directory, status });
        if (reply.decision === "block") {
          // Naming the agent keeps a planning session from turning into one that may build.
          const body = { agent: turn.agent, model: turn.model, parts: [{ type: "text", text: reply.reason }] };
          await client.session.promptAsync({ path: { id }, body });
        }
        if (reply.systemMessage) {
          await client.tui?.showToast({ body: { message: reply.systemMessage, variant: "warning" } });
        }
      }

      function runContextHook(event, id, fields) {
        return runHook(CONTEXT_COMMAND, { hook_event_name: event, session_id: id, cwd: directory, ...fields });
      }

      async function addNote({ tool, sessionID, args }, result) {
        if (!FILE_TOOLS.includes(tool) || typeof result.output !== "string") return;
        const { filePath, patchText, command, workdir } = args;
        const fields = { tool_input: { filePath, patchText, command, workdir } };
        const reply = await runContextHook("tool.execute.after", sessionID, fields);
        if (reply.additionalContext) result.output += `\n\n${reply.additionalContext}`;
      }

      return {
        // An exception here would take the place of the tool's result.
        "tool.execute.after": (call, result) => addNote(call, result).catch(() => {}),
        "chat.message": async ({ sessionID, agent, model }) => {
          turns.set(sessionID, { agent, model });
        },
        event: async ({ event }) => {
          const id = event.properties?.sessionID;
          if (event.type === "session.error" && event.properties?.error?.name === "MessageAbortedError") {
            turns.set(id, { aborted: true });
          } else if (event.type === "session.compacted") {
            await runContextHook(event.type, id).catch(() => {});
          } else if (event.type === "session.idle") {
            await endTurn(id).catch((error) => console.error(`discuss-guard: ${error}`));
          }
        },
      };
    };
cline:
  .clinerules/hooks/PostToolUse: |
    #!/bin/sh
    # Written by `discuss-guard install` (749715a9). Once you edit it, it is left alone.
    discuss-guard context --agent cline 2>${null-/dev/null}; exit 0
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
        ],
        "postToolUse": [
          {
            "matcher": "Read|Write|Shell",
            "command": "discuss-guard context --agent cursor 2>${null-/dev/null}; exit 0",
            "timeout": 30
          }
        ],
        "preCompact": [
          {
            "command": "discuss-guard context --agent cursor 2>${null-/dev/null}; exit 0",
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

    `discuss-guard list WORD` finds earlier decisions. `discuss-guard new TOPIC` starts an outline.
    Before changing code, run `discuss-guard why PATH`. When the user:

    - agrees: `discuss-guard decide TOPIC --add TEXT --why REASON`
    - changes their mind: the same, with `--replaces WORDS`
    - rewords: edit the outline, then `discuss-guard decide TOPIC --item WORDS --amend`

    If an outline changed, run `discuss-guard check --record` once before ending your turn, and settle its findings.
    They are automatic, never the user's answer.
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
    description: Keeps a written outline of a design discussion and records each decision with its reason. Use it when the user wants to discuss, design or choose between approaches, or asks why something was decided, and before changing code in a project that records decisions.
    ---

    # Discuss

    ## 1. Look for earlier decisions

    Before you propose anything, search for the topic's main words. Read what it lists, and tell the user what bears on the
    question.

    ```sh
    discuss-guard list cache
    ```

    Before you change code, unless a hook gives you notes on decisions, run `discuss-guard why PATH`. Tell the user before
    you go against one. If nothing is being discussed, skip the rest.

    ## 2. Keep an outline

    This starts one. `discuss-guard status` lists earlier ones.

    ```sh
    discuss-guard new 'Cache design'
    ```

    Update it every turn, with one bullet for each point, in the user's language.

    - **Open** has what is unsettled. A deferred point stays here, marked "Deferred".
    - **Confirmed** has only what the user agreed to, as full statements.
    - **Rejected** has what the user turned down, and why.

    Put research in `notes/`, beside the outline.

    ## 3. Record in the same turn

    When the user agrees, take the point out of Open. This adds it to Confirmed and writes its decision:

    ```sh
    discuss-guard decide cache-design --add 'Use Redis' --why 'We already run it. Memcached has no persistence.' --applies-to 'src/cache/**'
    ```

    Give the conversation's reason, and the alternatives that lost. If none came up, ask once, and failing that write
    "No reason was given". Never invent one. Give `--applies-to GLOB` when the decision is about code.

    When the user changes their mind:

    ```sh
    discuss-guard decide cache-design --add 'Use Postgres' --replaces Redis --why 'One store less to run'
    ```

    After you only reword a bullet, amend its record. To note an exception, add `--why`:

    ```sh
    discuss-guard decide cache-design --item Postgres --amend --why 'Exception: tests use SQLite'
    ```

    Waive a confirmed bullet that only states a fact:

    ```sh
    discuss-guard ack cache-design --item 'runs on Linux' --reason 'A fact about our servers'
    ```

    ## 4. Finish

    Ask the user to confirm, reject or defer each open point. When they agree to finish, set the outline's status line to
    `> Status: Complete`. Then settle what this finds:

    ```sh
    discuss-guard check cache-design
    ```

    A reminder from discuss-guard is automatic. It is never the user's answer to your question.

    <!-- Written by `discuss-guard install` (e996b42e). Once you edit this file, it is left alone. -->
