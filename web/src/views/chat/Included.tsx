import { Braces } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schemas } from "@/api";
import { Badge, Button, Dialog, Disclosure } from "@/components";
import { CategoryBadge } from "../memory/parts";
import type { Fact } from "../memory/wording";
import type { Turn } from "./conversation";

// A saved reply keeps only the reason's name.
const REASONS: Record<Schemas["Supplied"]["reason"], string> = {
  words: "Shared words with your message",
  meaning: "Was close in meaning to your message",
  goal: "Goals get a head start",
  room: "There was room for it",
  constraint: "Constraints are always sent",
  brief: "Was in the brief",
  relation: "Its relationship filled spare room",
};

interface Supplied {
  id: string;
  fact: Fact | undefined;
  why: string;
  doubted?: boolean;
}

function suppliedTo({ reply, saved }: Turn): Supplied[] {
  if (reply)
    return reply.included.map((fact) => ({ id: fact.id, fact, why: fact.why, doubted: fact.may_have_changed }));
  return (saved?.supplied ?? []).map(({ fact_id: id, reason }) => ({
    id,
    fact: saved?.facts.find((fact) => fact.id === id),
    why: REASONS[reason],
  }));
}

function Lines({ title, lines }: { title: string; lines: string[] | undefined }) {
  if (!lines?.length) return null;
  return (
    <div>
      <strong class="small">{title}</strong>
      <ul class="included-lines">
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </div>
  );
}

function ExactRequest({ request, onClose }: { request: Record<string, unknown>; onClose(): void }) {
  const messages = request.messages as { role: string; content: string }[];
  return (
    <Dialog wide title="The exact request" onClose={onClose}>
      <p class="muted small">This is all that the model was sent for this reply.</p>
      {messages.map((message, index) => (
        <div key={index} class="stack tight">
          <h3>{message.role}</h3>
          <pre>{message.content}</pre>
        </div>
      ))}
      <Disclosure summary="As JSON, with every parameter">
        <pre>{JSON.stringify(request, null, 2)}</pre>
      </Disclosure>
    </Dialog>
  );
}

/** The proof under a reply: everything that it was given. */
export function Included({ turn }: { turn: Turn }) {
  const [showRequest, setShowRequest] = useState(false);
  const { reply } = turn;
  const supplied = suppliedTo(turn);
  const summary = (
    <>
      Memory included <Badge tone={supplied.length ? "accent" : "neutral"}>{supplied.length || "none"}</Badge>
    </>
  );
  return (
    <div class="included">
      <Disclosure summary={summary}>
        {supplied.length > 0 && (
          <ul class="list">
            {supplied.map(({ id, fact, why, doubted }) => (
              <li key={id}>
                <div class="row fact-text">
                  <p dir="auto">{fact?.content ?? <em>A fact that is no longer in memory</em>}</p>
                  {fact && <CategoryBadge name={fact.category} />}
                  {doubted && <Badge tone="warning">May have changed</Badge>}
                </div>
                <p class="hint">{why}</p>
              </li>
            ))}
          </ul>
        )}
        <Lines title={reply?.sample ? "Sample health context" : "Health context"} lines={reply?.health} />
        <Lines title="Worked out in code" lines={reply?.computed} />
        <p class="hint">
          {supplied.length
            ? "Supplied does not mean used: the model may have passed over any of this."
            : "No facts were supplied for this reply."}
          {!reply && " A saved chat keeps no copy of the request or the health context."}
        </p>
      </Disclosure>
      {reply && (
        <Button small variant="ghost" icon={Braces} onClick={() => setShowRequest(true)}>
          Exact request
        </Button>
      )}
      {reply && showRequest && <ExactRequest request={reply.request} onClose={() => setShowRequest(false)} />}
    </div>
  );
}
