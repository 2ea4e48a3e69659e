/** The open chat. It outlives the view, so that a reply carries on while the person looks elsewhere. */
import { signal } from "@preact/signals";
import { type ApiError, api, onReset, type Schemas } from "@/api";
import { navigate, route } from "@/shell/router";
import { onChange } from "@/store/changes";
import { agentId, chooseAgent } from "../memory/agent";

export interface Turn {
  key: object;
  message: string;
  text: string;
  state: "answering" | "stopped" | "answered";
  /** For a turn answered in this tab. */
  reply?: Schemas["ChatReply"];
  /** For a turn of a resumed chat, which keeps facts by id alone, and the facts that there are now. */
  saved?: Schemas["SavedMessage"] & { facts: Schemas["Fact"][] };
  learning?: "running" | ApiError;
  learned?: Schemas["Outcome"];
}

interface Chat {
  id?: string;
  /** Whether it can be opened again by its id. */
  saved?: boolean;
  sample?: boolean;
  turns: Turn[];
}

/** Why the message in the box has not gone. */
export interface Hold {
  reason: "consent" | "declined" | "model" | ApiError;
  advice?: string | null;
}

export const chat = signal<Chat>({ turns: [] });
export const draft = signal("");
export const hold = signal<Hold | undefined>(undefined);

let inFlight = new AbortController();

export const chatSignal = () => inFlight.signal;

export function stop(): void {
  inFlight.abort();
  inFlight = new AbortController();
}

export function updateTurn(key: object, change: (turn: Turn) => Partial<Turn>): void {
  const turns = chat.value.turns.map((turn) => (turn.key === key ? { ...turn, ...change(turn) } : turn));
  chat.value = { ...chat.value, turns };
}

function show(next: Chat): void {
  stop();
  chat.value = next;
  hold.value = undefined;
}

export function newChat({ sample = false } = {}): void {
  show({ sample, turns: [] });
  if (route.peek().view === "chat") navigate("/chat", { replace: true });
}

function turnsOf(messages: Schemas["SavedMessage"][], facts: Schemas["Fact"][]): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    const turn = message.role === "assistant" && last && !last.saved ? last : undefined;
    const said =
      message.role === "user" ? { message: message.content } : { text: message.content, saved: { ...message, facts } };
    if (turn) Object.assign(turn, said);
    else turns.push({ key: {}, message: "", text: "", state: "answered", ...said });
  }
  return turns;
}

let agentOfChat = agentId.peek();

export async function resume(id: string): Promise<void> {
  show({ turns: [] });
  const signal = chatSignal();
  const [{ conversation }, { agents }] = await Promise.all([
    api.get("/conversations/{conversation_id}", { params: { conversation_id: id }, signal }),
    api.get("/agents", { signal }),
  ]);
  // A reply may have been given other agents' constraints too.
  const lists = await Promise.all(
    agents.map((agent) => api.get("/memory/facts", { query: { agent_id: agent.id }, signal })),
  );
  agentOfChat = conversation.agent_id;
  if (agentOfChat !== agentId.value) chooseAgent(agentOfChat);
  chat.value = {
    id,
    saved: true,
    turns: turnsOf(
      conversation.messages,
      lists.flatMap((list) => list.facts),
    ),
  };
}

agentId.subscribe((id) => {
  if (id === agentOfChat) return;
  agentOfChat = id;
  newChat();
});

onChange("chats", (id) => {
  if (id === undefined || id === chat.value.id) newChat();
});

onReset(() => {
  newChat();
  draft.value = "";
});
