// Written by `discuss-guard install` (seal). Once you edit it, it is left alone.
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
