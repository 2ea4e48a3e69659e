import { Check, History, Pencil, Trash2 } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { api } from "@/api";
import { Badge, Button, IconButton } from "@/components";
import { FactDetails } from "./FactDetails";
import { EditFact } from "./FactForm";
import { forget } from "./forget";
import { CategoryBadge, Quote, Scope } from "./parts";
import { type Fact, STATUSES } from "./wording";

export function FactRow({ fact, expired, withCategory }: { fact: Fact; expired: boolean; withCategory?: boolean }) {
  const [open, setOpen] = useState<"edit" | "history" | undefined>(undefined);
  const row = useRef<HTMLLIElement>(null);
  const active = fact.status === "active";
  const unconfirmed = active && !fact.confirmed;
  const confirmIt = () =>
    api.patch("/memory/facts/{fact_id}", {
      params: { fact_id: fact.id },
      body: { confirmed: true, if_updated_at: fact.updated_at },
    });

  function stopEditing(): void {
    setOpen(undefined);
    row.current?.focus();
  }

  if (open === "edit") {
    return (
      <li ref={row} tabIndex={-1}>
        <EditFact fact={fact} onClose={stopEditing} />
      </li>
    );
  }
  return (
    <li ref={row} tabIndex={-1} class="fact">
      <div class="stack tight">
        <div class="row fact-text">
          <p dir="auto" class={active && !expired ? undefined : "muted"}>
            {fact.content}
          </p>
          {withCategory && <CategoryBadge name={fact.category} />}
          {!active && <Badge>{STATUSES[fact.status]}</Badge>}
          {unconfirmed && <Badge tone="accent">Unconfirmed</Badge>}
          <Scope fact={fact} expired={expired} />
        </div>
        {unconfirmed && (
          <div class="row">
            <Quote text={fact.evidence} />
            <Button small icon={Check} onClick={confirmIt}>
              Confirm
            </Button>
          </div>
        )}
      </div>
      <fieldset class="fact-actions" aria-label={fact.content}>
        {active && <IconButton small icon={Pencil} label="Edit" onClick={() => setOpen("edit")} />}
        <IconButton small icon={History} label="History" onClick={() => setOpen("history")} />
        <IconButton small icon={Trash2} label="Forget" onClick={() => forget(fact)} />
      </fieldset>
      {open === "history" && <FactDetails fact={fact} expired={expired} onClose={() => setOpen(undefined)} />}
    </li>
  );
}
