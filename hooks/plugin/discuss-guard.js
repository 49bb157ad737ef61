// Written by `discuss-guard install` (seal). Once you edit it, it is left alone.
// OpenCode and Kilo have no stop hook, so this runs ours whenever a session goes idle.
// It also adds the brief to the system prompt, and the file note to the result of a tool that read or edited a file.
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
  const briefs = new Map(); // the hook's reply for each session, since every request needs it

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

  async function addBrief({ sessionID }, { system }) {
    if (!briefs.has(sessionID)) briefs.set(sessionID, runContextHook("experimental.chat.system.transform", sessionID));
    const brief = (await briefs.get(sessionID)).additionalContext;
    if (!brief || system.some((text) => text.includes(brief))) return;
    system[0] = system[0] ? `${system[0]}\n\n${brief}` : brief; // some models refuse a second system message
  }

  return {
    // An exception in these two would fail the turn, or take the place of the tool's result.
    "experimental.chat.system.transform": (request, prompt) => addBrief(request, prompt).catch(() => {}),
    "tool.execute.after": (call, result) => addNote(call, result).catch(() => {}),
    "chat.message": async ({ sessionID, agent, model }) => {
      turns.set(sessionID, { agent, model });
    },
    event: async ({ event }) => {
      const id = event.properties?.sessionID;
      if (event.type === "session.error" && event.properties?.error?.name === "MessageAbortedError") {
        turns.set(id, { aborted: true });
      } else if (event.type === "session.compacted") {
        briefs.delete(id);
        await runContextHook(event.type, id).catch(() => {});
      } else if (event.type === "session.idle") {
        await endTurn(id).catch((error) => console.error(`discuss-guard: ${error}`));
      }
    },
  };
};
