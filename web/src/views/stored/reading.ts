/** Picks text out of stored documents without the server, trusting nothing about their shape. */
import { CONVERSATIONS_KEY, MEMORY_KEY, parseDocument, type Texts, TRANSCRIPT_PREFIX } from "@/store/documents";

type Fields = Record<string, unknown>;

const fields = (value: unknown): Fields => (value && typeof value === "object" ? (value as Fields) : {});
const items = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fields) : []);
const text = (value: unknown) => (typeof value === "string" ? value : "");

/** Undefined for a damaged document. */
export function opened(texts: Texts, key: string): Fields | undefined {
  try {
    return fields(parseDocument(key, texts.get(key) ?? "{}"));
  } catch {
    return undefined;
  }
}

// The earlier Wolverine kept its entries and conversations under the memory key.
const earlier = (texts: Texts) => fields(opened(texts, MEMORY_KEY)?.state);

export function storedFacts(texts: Texts) {
  return items(opened(texts, MEMORY_KEY)?.facts ?? earlier(texts).entries).map((fact) => ({
    content: text(fact.content ?? fact.text),
    category: text(fact.category),
    status: text(fact.status) || "active",
    until: text(fact.expires_at ?? fact.expiresOn),
  }));
}

export function storedChats(texts: Texts) {
  const chats = items(opened(texts, CONVERSATIONS_KEY)?.conversations ?? earlier(texts).conversations);
  return chats.toReversed().map((chat) => ({
    title: text(chat.title),
    messages: items(chat.messages ?? opened(texts, TRANSCRIPT_PREFIX + text(chat.id))?.messages).map((message) => ({
      mine: message.role === "user",
      content: text(message.content),
    })),
  }));
}
