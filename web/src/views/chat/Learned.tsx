import { Check, CircleSlash, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Schemas } from "@/api";
import { Button, Notice } from "@/components";
import { Proposals } from "../memory/Proposals";
import { BeforeAfter, Scope } from "../memory/parts";
import { useProposals } from "../memory/queries";
import type { Fact } from "../memory/wording";
import { type Turn, updateTurn } from "./conversation";
import { learnFrom } from "./sending";

type Outcome = Schemas["Outcome"];

function Change({
  fact,
  replaced,
  automatic,
  onUndone,
}: {
  fact: Fact;
  replaced: Fact[];
  automatic: boolean;
  onUndone(): void;
}) {
  const ended = fact.status !== "active";
  async function undo(): Promise<void> {
    await api.post("/memory/facts/{fact_id}/undo", { params: { fact_id: fact.id } });
    onUndone();
  }
  return (
    <li>
      {ended ? <CircleSlash /> : <Check />}
      <div class="row fact-text grow">
        <strong>{ended ? "No longer true" : replaced.length ? "Updated" : "Remembered"}</strong>
        <BeforeAfter before={replaced.map((old) => old.content)} after={fact.content} />
        {!ended && <Scope fact={fact} />}
      </div>
      {automatic && (
        <Button small variant="ghost" icon={Undo2} onClick={undo}>
          Undo
        </Button>
      )}
    </li>
  );
}

function Outcomes({ turn, learned }: { turn: Turn; learned: Outcome }) {
  const waiting = useProposals(learned.proposals.length > 0).data?.proposals ?? [];
  const [undone, setUndone] = useState(false);
  const changed = [...learned.saved, ...learned.ended.filter((fact) => !fact.superseded_by)];

  const revise = (change: (before: Outcome) => Partial<Outcome>) =>
    updateTurn(turn.key, ({ learned: before = learned }) => ({ learned: { ...before, ...change(before) } }));
  const accepted = (outcome: Outcome) =>
    revise(({ saved, ended }) => ({ saved: [...saved, ...outcome.saved], ended: [...ended, ...outcome.ended] }));
  function drop({ id }: Fact): void {
    const others = (facts: Fact[]) => facts.filter((fact) => fact.id !== id);
    revise(({ saved, ended }) => ({ saved: others(saved), ended: others(ended) }));
    setUndone(true);
  }
  // What the person accepted is theirs to change in Memory; Undo is for what happened without them.
  const automatic = (fact: Fact) =>
    fact.status === "active" ? !fact.confirmed : !learned.proposals.some((each) => each.ends.includes(fact.id));

  return (
    <>
      {changed.length > 0 && (
        <ul class="learned">
          {changed.map((fact) => (
            <Change
              key={fact.id}
              fact={fact}
              replaced={learned.ended.filter((old) => old.superseded_by === fact.id)}
              automatic={automatic(fact)}
              onUndone={() => drop(fact)}
            />
          ))}
        </ul>
      )}
      {undone && <p class="hint">Undone.</p>}
      <Proposals
        proposals={waiting.filter(({ id }) => learned.proposals.some((own) => own.id === id))}
        onAccepted={accepted}
      />
      {learned.notices.map((notice) => (
        <Notice key={notice}>{notice}</Notice>
      ))}
    </>
  );
}

/** What memory made of the person's message. */
export function Learned({ turn }: { turn: Turn }) {
  const { learning, learned, reply } = turn;
  if (learning === "running") return <p class="hint noticing">Looking for anything worth remembering…</p>;
  if (learning && reply) {
    return (
      <Notice tone="warning" actions={<Button onClick={() => learnFrom(turn, reply)}>Try again</Button>}>
        Nothing has been learned from this message yet. {learning.message}
      </Notice>
    );
  }
  return learned ? <Outcomes turn={turn} learned={learned} /> : null;
}
