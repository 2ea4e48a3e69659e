import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { onReset } from "@/api/identity";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface Question {
  title: string;
  body: ComponentChildren;
  /** The verb on the button: "Forget", never "OK". */
  action: string;
  cancel?: string;
  danger?: boolean;
}

const asked = signal<(Question & { answer(agreed: boolean): void }) | undefined>(undefined);
onReset(() => asked.value?.answer(false));

/** Asks before something that cannot be undone. */
export function confirm(question: Question): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    const answer = (agreed: boolean) => {
      asked.value = undefined;
      resolve(agreed);
    };
    asked.value = { ...question, answer };
  });
}

export function Confirmations() {
  const question = asked.value;
  if (!question) return null;
  return (
    <Dialog key={question} title={question.title} onClose={() => question.answer(false)}>
      <div class="stack">{question.body}</div>
      <div class="row">
        <Button variant={question.danger ? "danger" : "primary"} onClick={() => question.answer(true)}>
          {question.action}
        </Button>
        <Button variant="ghost" autofocus onClick={() => question.answer(false)}>
          {question.cancel ?? "Cancel"}
        </Button>
      </div>
    </Dialog>
  );
}
